# OpenVINO: pip install openvino. It compiles a model as it loads it, so the compile config's
# flags go to the run stage. A model with dynamic shapes needs the option `data_shape`.
version: 1
name: builtin:openvino

terms:
  - {vocabulary: format, name: onnx}
  - {vocabulary: format, name: tflite}
  - {vocabulary: device_kind, name: cpu}

toolchains:
  - name: openvino
    version: "2026.5.1"
    version_command: [python3, -c, "import importlib.metadata as m; print(m.version('openvino'))"]
    run:
      - benchmark_app
      - -m=${MODEL_PATH}
      - -d=${backend.options.device}
      - -data_shape=${model.options.data_shape?}
      - -t=2
      - -report_type=no_counters
      - -report_folder=${RUN_DIR}
      - -json_stats
      - ${compile.flags}
      - ${execution.flags}
      - ${extra_flags}
    report:
      format: json
      path: benchmark_report.json
      metrics:
        latency:
          path: execution_results.latency (ms)
          unit: ms
          count: execution_results.total number of iterations

backends:
  - toolchain: openvino
    name: cpu
    formats: [onnx, tflite]
    device_kinds: [cpu]
    options: {device: CPU}

compile_configs:
  - key: b8ff0408-4651-4668-8e55-3520a5322742
    name: openvino-cpu
    description: Left to itself, OpenVINO computes in bf16 or f16 on the processors that have them.
    backend: openvino/cpu
    flags: [-infer_precision=f32]

execution_configs:
  - key: ae266ee4-4648-4bad-a912-58a4b4d89417
    name: openvino-1-thread
    backends: [openvino/cpu]
    flags: [-hint=none, -api=sync, -nstreams=1, -nthreads=1]
