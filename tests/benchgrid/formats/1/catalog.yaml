version: 1
based_on: 5519513454e97cfc
terms:
- vocabulary: architecture
  name: arm
- vocabulary: architecture
  name: x86
- vocabulary: device_kind
  name: cpu
- vocabulary: device_kind
  name: gpu
- vocabulary: format
  name: onnx
- vocabulary: format
  name: tflite
toolchains:
- name: kiln
  compile:
  - kilnc
  - ${MODEL_PATH}
  - ${compile.flags}
  - -o
  - ${MODULE_DIR}/m.bin
  run:
  - kiln-run
  - ${MODULE_DIR}/m.bin
  - --entry=${model.entry}
  - ${execution.flags}
  - ${extra_flags}
backends:
- toolchain: kiln
  name: cpu
  formats: [onnx, tflite]
  device_kinds: [cpu]
- toolchain: kiln
  name: gpu
  formats: [tflite]
  device_kinds: [gpu]
op_capabilities:
- op: Conv
  backend: kiln/gpu
  version: '1.10'
models:
- key: bfc31800-156b-5775-b9c9-53b3f928dd0d
  name: Sprache
  aliases: [asr]
  format: tflite
  source: speech.tflite
  entry: listen
- key: 2676d859-14f1-5539-be40-7c991900d914
  name: vision
  description: "tab\t, line\n, \\N, %s, 'Pièce' and 图 \U0001F642"
  format: onnx
  source: vision.onnx
  entry: main
  ops:
  - op: Conv
    count: 2
  tags: [large]
  options:
    a: '010'
    zeta:
    - '1.10'
    - b: 'NO'
import_configs:
- key: 318d341d-5338-5920-ae3b-94916d267f37
  name: plain
  format: onnx
compile_configs:
- key: ca132961-c5a7-583a-b66b-35e9009a5167
  name: fast
  flags: [-O3]
  backend: kiln/cpu
- key: dde666eb-73cd-55b9-b71b-5244d14ffc96
  name: shaders
  backend: kiln/gpu
execution_configs:
- key: fb49b57c-dafa-5b88-9dd8-6247fcc5b8a4
  name: parallel
  flags: [--threads=8]
  backends: [kiln/cpu]
- key: b2ff5085-b31d-5c53-b709-ae6ccd157200
  name: single
  flags: [--threads=1]
inputs:
- key: b2d33b77-1c29-5acf-9471-5957a8427ed9
  name: zeros
  flags: [--fill=0]
devices:
- key: 974b5a05-a3db-5f43-995f-61e05155c1b9
  name: phone
  kind: gpu
  architecture: arm
  runner: [android, usb]
  retired: true
- key: 822538ac-1149-5e42-a418-bafbdb9cff36
  name: server
  kind: cpu
  architecture: x86
  runner: linux
  timeout_minutes: 30
axes:
- name: cache
  position: 4
  default: warm
  values:
  - key: aa3a2a31-f57f-50e3-85bc-0f534768dd55
    name: cold
suites:
- name: all
  blocks:
  - models: ['*']
    compile_configs: ['*']
    execution_configs: ['*']
    devices: ['*']
  - models: [vision]
    import_configs: [plain]
    compile_configs: [fast]
    devices: [server]
    inputs: [zeros]
    axes:
      cache: ['*']
rules:
- name: noisy
  match:
    devices: [server]
  reason: A shared machine.
  extra_flags: [--repeat=3]
  threshold_percent: 7.1
durations:
- name: measured
  models:
    Sprache: 0.333
    vision: 0.333
  compile_configs:
    fast: 1.0
    shaders: 1.0
  execution_configs:
    parallel: 1.0
    single: 1.0
  devices:
    974b5a05-a3db-5f43-995f-61e05155c1b9: 1.0
    server: 1.0
