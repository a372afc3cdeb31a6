# Four of the models that FastDeploy benchmarks, on example devices.
# Models and settings: the PaddlePaddle Authors (Apache-2.0).
version: 1
name: fastdeploy
include: ["builtin:fastdeploy"]

models:
  - key: 357b98cf-daf8-46fd-8027-339dd9456743
    name: PPLCNet_x1_0_infer
    tags: [fastdeploy, classification]
    format: paddle
    source: https://bj.bcebos.com/paddlehub/fastdeploy/PPLCNet_x1_0_infer.tgz
    options: {folder: PPLCNet_x1_0_infer}
  - key: f9bbab72-8aa8-4a5c-ace0-a256a2dca906
    name: MobileNetV2_x0_25_infer
    tags: [fastdeploy, classification]
    format: paddle
    source: https://bj.bcebos.com/paddlehub/fastdeploy/MobileNetV2_x0_25_infer.tgz
    options: {folder: MobileNetV2_x0_25_infer}
  - key: ddc395f7-3121-47ba-9242-c4c007bb86e3
    name: EfficientNetB7_infer
    tags: [fastdeploy, classification]
    format: paddle
    source: https://bj.bcebos.com/paddlehub/fastdeploy/EfficientNetB7_infer.tgz
    options: {folder: EfficientNetB7_infer}
  - key: ef8d9d8c-ffd9-463b-9907-0fb24b209b16
    name: picodet_l_640_coco_lcnet_no_nms
    tags: [fastdeploy, detection]
    format: paddle
    source: https://bj.bcebos.com/paddlehub/fastdeploy/picodet_l_640_coco_lcnet_no_nms.tgz
    options: {folder: picodet_l_640_coco_lcnet_no_nms}

compile_configs:
  - {key: aa430118-0509-4687-a075-c0e8b7d4595c-fp32, name: fastdeploy-pdinfer-fp32, tags: [fastdeploy], backend: fastdeploy/pdinfer, options: {use_fp16: false}}
  - {key: ced0cc6b-c61b-41b5-9a0b-e2516f7d340a-fp32, name: fastdeploy-lite-fp32, tags: [fastdeploy], backend: fastdeploy/lite, options: {use_fp16: false}}
  - {key: ced0cc6b-c61b-41b5-9a0b-e2516f7d340a-fp16, name: fastdeploy-lite-fp16, tags: [fastdeploy], backend: fastdeploy/lite, options: {use_fp16: true}}
  - {key: 67a3eab1-33f6-47b1-b7a4-c893cd6a7c1d-fp32, name: fastdeploy-ort-fp32, tags: [fastdeploy], backend: fastdeploy/ort, options: {use_fp16: false}}
  - {key: 9b4f9c65-3867-406d-bd01-7166ad1fb543-fp32, name: fastdeploy-openvino-fp32, tags: [fastdeploy], backend: fastdeploy/openvino, options: {use_fp16: false}}
  - {key: 6ed55abf-915c-4b19-b303-b5e1439e7aaf-fp32, name: fastdeploy-trt-fp32, tags: [fastdeploy], backend: fastdeploy/trt, options: {use_fp16: false}}
  - {key: 6ed55abf-915c-4b19-b303-b5e1439e7aaf-fp16, name: fastdeploy-trt-fp16, tags: [fastdeploy], backend: fastdeploy/trt, options: {use_fp16: true}}

execution_configs:
  - key: ee591d20-8cc8-467b-b9df-26abd2d547c6-runtime
    name: fastdeploy-runtime
    tags: [fastdeploy]
    backends: &backends [fastdeploy/pdinfer, fastdeploy/lite, fastdeploy/ort, fastdeploy/openvino, fastdeploy/trt]
    options: &settings
      profile_mode: runtime
      cpu_thread_nums: 1
      warmup: 200
      repeat: 1000
      include_h2d_d2h: false
      collect_memory_info: false
      sampling_interval: 1
      precision_compare: false
  - key: ee591d20-8cc8-467b-b9df-26abd2d547c6-end2end
    name: fastdeploy-end2end
    tags: [fastdeploy]
    backends: *backends
    options: {<<: *settings, profile_mode: end2end}

# A device lists the backends that its build of FastDeploy has.
devices:
  - key: 3ff11ea3-9b7d-4435-8ffc-34d05c3ebce6
    name: fastdeploy-x86
    tags: [fastdeploy]
    kind: cpu
    os: linux
    backends: [fastdeploy/pdinfer, fastdeploy/ort, fastdeploy/openvino]
    options: &first-device {device_id: 0, xpu_l3_cache: 0}
  - key: 34a5f15e-b5ef-45d5-b1cc-a02f09673d9e
    name: fastdeploy-arm
    tags: [fastdeploy]
    kind: cpu
    os: android
    backends: [fastdeploy/lite]
    options: *first-device
  - key: a9156af9-510f-4566-833a-1291ef73d147
    name: fastdeploy-gpu
    tags: [fastdeploy]
    kind: gpu
    os: linux
    backends: [fastdeploy/pdinfer, fastdeploy/ort, fastdeploy/trt]
    options: *first-device

suites:
  - name: fastdeploy
    description: Every model on every backend that a device has.
    blocks:
      - models: ["tag:fastdeploy"]
        compile_configs: ["tag:fastdeploy"]
        execution_configs: ["tag:fastdeploy"]
        devices: ["tag:fastdeploy"]
