# ONNX Runtime: pip install onnxruntime. It optimises a model as it loads it, so the compile
# config's flags go to the run stage.
version: 1
name: builtin:onnxruntime

terms:
  - {vocabulary: format, name: onnx}
  - {vocabulary: device_kind, name: cpu}

toolchains:
  - name: onnxruntime
    version: "1.32.0"
    version_command:
      [env, ORT_DISABLE_TELEMETRY=1, python3, -c, "import onnxruntime as o; print(o.__version__)"]
    run:
      commands:
        - - python3
          - ${TOOLS_DIR}/onnxruntime_benchmark.py
          - ${MODEL_PATH}
          - --provider=${backend.options.provider}
          - --input=${model.inputs}
          - --report=${REPORT_PATH}
          - ${compile.flags}
          - ${execution.flags}
          - ${extra_flags}
      env: {ORT_DISABLE_TELEMETRY: "1"}
    report: {format: benchgrid, path: report.json}

backends:
  - toolchain: onnxruntime
    name: cpu
    formats: [onnx]
    device_kinds: [cpu]
    options: {provider: CPUExecutionProvider}

compile_configs:
  - key: 4a0f1217-81af-4585-bcfc-739f3a0f2d10
    name: onnxruntime-cpu
    backend: onnxruntime/cpu
    flags: [--optimization=all]

execution_configs:
  - key: b99518df-1112-4d34-a611-9661e7660c0d
    name: onnxruntime-1-thread
    backends: [onnxruntime/cpu]
    flags: [--threads=1]
