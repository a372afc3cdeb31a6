# LiteRT: pip install ai-edge-litert. It compiles a model as it loads it, so the compile config's
# flags go to the run stage. A model's `entry` is its signature.
version: 1
name: builtin:litert

terms:
  - {vocabulary: format, name: tflite}
  - {vocabulary: device_kind, name: cpu}

toolchains:
  - name: litert
    version: "2.4.1"
    version_command:
      [python3, -c, "import importlib.metadata as m; print(m.version('ai-edge-litert'))"]
    run:
      - litert-benchmark
      - --model=${MODEL_PATH}
      - --signature=${model.entry?}
      - --num_runs=100
      - --result_json=${REPORT_PATH}
      - ${compile.flags}
      - ${execution.flags}
      - ${extra_flags}
    report:
      format: json
      path: report.json
      metrics:
        latency: {path: latency.median_ms, unit: ms, spread: latency.std_ms, count: latency.num_runs}

backends:
  - {toolchain: litert, name: cpu, formats: [tflite], device_kinds: [cpu]}

compile_configs:
  - key: ca090341-591d-423b-ae45-c4830dd8e6ad
    name: litert-cpu
    backend: litert/cpu
    flags: [--use_cpu]

execution_configs:
  - key: bf097c30-d4d7-4edf-a3ae-9c2868109d52
    name: litert-1-thread
    backends: [litert/cpu]
    flags: [--num_threads=1]
