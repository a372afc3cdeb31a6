# Real models that come inside Python packages, so that nothing else is downloaded. The onnx
# package's copies have the published architectures and constant weights.
version: 1
name: quickstart

include:
  - builtin:onnxruntime
  - builtin:openvino
  - builtin:iree-3
  - builtin:litert
  - builtin:executorch-xnnpack

models:
  - key: f7c46516-296f-474e-a20f-27bc3b9b9f7b
    name: squeezenet-light
    format: onnx
    source: package:onnx/backend/test/data/light/light_squeezenet.onnx
    checksum: 770b0f3c8623e18bf58b53754d710051b4c268248422142980a132bbe6dfe908
    entry: squeezenet_old
    inputs: [1x3x224x224xf32]
    tags: [quickstart]
  - key: d5a37918-9fd8-4037-a1b3-81a070a9e4ef
    name: shufflenet-light
    format: onnx
    source: package:onnx/backend/test/data/light/light_shufflenet.onnx
    checksum: c6f406d62be36d6b4572542c0950a2abd59f56237068793290680bba89fbafe5
    entry: shufflenet
    inputs: [1x3x224x224xf32]
    tags: [quickstart]
  - key: 98aa29ab-f758-4639-bb10-e093a36529fa
    name: resnet50-light
    format: onnx
    source: package:onnx/backend/test/data/light/light_resnet50.onnx
    checksum: 05e77a5c9c9ce0913f549a50d6ebaced5e0ff6817b61e09bae26e4c5bd9055e4
    entry: resnet50
    inputs: [1x3x224x224xf32]
    tags: [quickstart]
  - key: 5a525a31-bfd4-4d68-908e-3f4bfe96585f
    name: blazeface-short-range
    description: From the package mediapipe 0.10.14.
    format: tflite
    source: package:mediapipe/modules/face_detection/face_detection_short_range.tflite
    checksum: bbff11cebd1eb27a1e004cae0b0e63ec8c551cbf34a4451148b4908b8db3eca8
    inputs: [1x128x128x3xf32]
  - key: 4308601a-f089-4900-9ebc-0e099c14a4f8
    name: ds-cnn-keywords
    description: MLPerf Tiny's keyword spotter, as ExecuTorch defines it.
    format: pytorch
    fetch: false
    loader: {module: mlperf_tiny, class: DSCNNKWSModel}

devices:
  - key: adf07cab-6e37-4b5a-9991-ac0322682652
    name: this-host
    description: For trying things out. `probe --save this-host` fills it in.
    kind: cpu
    tags: [probed]
    timeout_minutes: 10

suites:
  - name: quickstart
    description: Three models on ONNX Runtime and OpenVINO.
    blocks:
      - models: ["tag:quickstart"]
        compile_configs: [onnxruntime-cpu, openvino-cpu]
        execution_configs: [onnxruntime-1-thread, openvino-1-thread]
        devices: ["tag:probed"]
  - name: toolchain-check
    description: One model on each toolchain that runs on a plain Linux machine.
    blocks:
      - models: [squeezenet-light]
        import_configs: [iree-3-onnx]
        compile_configs: [iree-3-host-cpu]
        execution_configs: [iree-3-1-thread]
        devices: ["tag:probed"]
      - models: [squeezenet-light]
        compile_configs: [onnxruntime-cpu, openvino-cpu]
        execution_configs: [onnxruntime-1-thread, openvino-1-thread]
        devices: ["tag:probed"]
      - models: [blazeface-short-range, ds-cnn-keywords]
        compile_configs: [litert-cpu, executorch-xnnpack-cpu]
        execution_configs: [litert-1-thread, executorch-xnnpack-1-thread]
        devices: ["tag:probed"]
