# ExecuTorch with XNNPACK, for models that name a `loader` among ExecuTorch's examples.
# toolchains.mk shows how to install it without CUDA.
version: 1
name: builtin:executorch-xnnpack

terms:
  - {vocabulary: format, name: pytorch}
  - {vocabulary: device_kind, name: cpu}

toolchains:
  - name: executorch-xnnpack
    version: "1.4.1"
    version_command:
      - python3
      - -c
      - from importlib.metadata import version as v; print(v('executorch'), 'torch', v('torch'))
    compile:
      - python3
      - ${TOOLS_DIR}/executorch_export.py
      - --module=${model.loader.module}
      - --class=${model.loader.class}
      - --output=${MODULE_DIR}
      - ${compile.flags}
    run:
      - python3
      - ${TOOLS_DIR}/executorch_benchmark.py
      - ${MODULE_DIR}
      - --report=${REPORT_PATH}
      - ${execution.flags}
      - ${extra_flags}
    report: {format: benchgrid, path: report.json}

backends:
  - toolchain: executorch-xnnpack
    name: xnnpack
    formats: [pytorch]
    device_kinds: [cpu]
    fallback: true

compile_configs:
  - key: 0d456c23-f18d-4e7f-996d-c1de0aca8ef9
    name: executorch-xnnpack-cpu
    backend: executorch-xnnpack/xnnpack

execution_configs:
  - key: 2e6cee9a-371f-495d-9273-769a637ac853
    name: executorch-xnnpack-1-thread
    backends: [executorch-xnnpack/xnnpack]
    flags: [--threads=1]
