# The CMake jobs that ExecuTorch's CI ran in November 2025, for each system and event.
# A model's tag is the first event that tests it; each later event tests it too.
version: 1
name: executorch
include: [builtin:executorch, ops/executorch-models.yaml]

devices:
  - key: b0c99640-fe33-4e07-ae60-fabb5e66b817
    name: executorch-linux
    kind: cpu
    os: linux
    backends:
      - executorch/portable
      - executorch/xnnpack
      - executorch/xnnpack-quantization-delegation
      - executorch/coreml
    runner: linux.2xlarge
    timeout_minutes: 90
  - key: 287657c6-2e50-4bdd-8d87-d3c8e5c58ad3
    name: executorch-macos
    kind: cpu
    os: macos
    backends:
      - executorch/portable
      - executorch/xnnpack
      - executorch/xnnpack-quantization-delegation
      - executorch/coreml
      - executorch/coreml-test
    runner: macos-m1-stable
    timeout_minutes: 90

suites:
  - name: executorch-linux-pull-request
    blocks:
      - models: ["tag:et-pull-request"]
        compile_configs: [portable, xnnpack-quantization-delegation]
        devices: [executorch-linux]
  - name: executorch-linux-push
    blocks:
      - models: ["tag:et-pull-request", "tag:et-push"]
        compile_configs: [portable, xnnpack-quantization-delegation]
        devices: [executorch-linux]
  - name: executorch-linux-schedule
    blocks:
      - models: ["tag:et-pull-request", "tag:et-push", "tag:et-schedule"]
        compile_configs: [portable, xnnpack-quantization-delegation]
        devices: [executorch-linux]
  - name: executorch-macos-pull-request
    blocks:
      - models: ["tag:et-pull-request"]
        compile_configs: [portable, xnnpack-quantization-delegation]
        devices: [executorch-macos]
  - name: executorch-macos-push
    blocks:
      - models: ["tag:et-pull-request", "tag:et-push"]
        compile_configs: [portable, xnnpack-quantization-delegation]
        devices: [executorch-macos]
  - name: executorch-macos-schedule
    blocks:
      - models: ["tag:et-pull-request", "tag:et-push", "tag:et-schedule"]
        compile_configs: [portable, xnnpack-quantization-delegation]
        devices: [executorch-macos]

rules:
  - name: executorch-unquantized
    match: {models: ["tag:et-unquantized"], compile_configs: [xnnpack-quantization-delegation]}
    skip: true
    reason: ExecuTorch's CI does not quantise this model for XNNPACK.
  - name: executorch-large-memory
    match: {models: ["tag:et-large-memory"], devices: [executorch-linux]}
    runner: linux.4xlarge.memory
    reason: ExecuTorch's CI gives this model a runner with more memory.
  - name: executorch-slow
    match: {models: [emformer_predict], toolchains: [executorch]}
    timeout_minutes: 360
    reason: ExecuTorch's CI gives this model six hours.
