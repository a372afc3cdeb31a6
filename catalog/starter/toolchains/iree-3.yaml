# IREE 3: pip install iree-base-compiler iree-base-runtime onnx. An ONNX model needs the import
# config below, and its graph's name as `entry`.
version: 1
name: builtin:iree-3

terms:
  - {vocabulary: format, name: onnx}
  - {vocabulary: format, name: mlir}
  - {vocabulary: device_kind, name: cpu}

toolchains:
  - name: iree-3
    version: "3.14.0"
    version_command: [iree-compile, --version]
    import: ["${import.options.tool?}", "${MODEL_PATH}", "${import.flags}", -o, "${IMPORTED_PATH}"]
    compile:
      - iree-compile
      - ${IMPORTED_PATH}
      - --iree-hal-target-backends=${backend.name}
      - ${compile.flags}
      - -o
      - ${MODULE_DIR}/module.vmfb
    run:
      - iree-benchmark-module
      - --module=${MODULE_DIR}/module.vmfb
      - --device=${backend.options.device}
      - --function=${model.entry}
      - --input=${model.inputs}
      - --benchmark_repetitions=5
      - --benchmark_out_format=json
      - --benchmark_out=${REPORT_PATH}
      - ${execution.flags}
      - ${extra_flags}
    report: {format: google-benchmark, path: report.json}

backends:
  - toolchain: iree-3
    name: llvm-cpu
    formats: [onnx, mlir]
    device_kinds: [cpu]
    options: {device: local-task}

import_configs:
  - key: 3381126a-5dbb-443b-b0ca-bb36aedf3e0b
    name: iree-3-onnx
    format: onnx
    options: {tool: iree-import-onnx}
    flags: [--opset-version=17]

compile_configs:
  - key: 36dc3b8f-105d-4378-93cd-7895b9c44339
    name: iree-3-host-cpu
    description: Tuned for the machine that compiles, so the same kind of machine must run it.
    backend: iree-3/llvm-cpu
    flags: [--iree-llvmcpu-target-cpu=host]

execution_configs:
  - key: 7b943bbc-2205-4d8f-8f5c-450b5c015711
    name: iree-3-1-thread
    backends: [iree-3/llvm-cpu]
    flags: [--task_topology_group_count=1]
