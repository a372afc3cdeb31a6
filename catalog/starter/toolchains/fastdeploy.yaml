# FastDeploy 1.x: its formats, device kinds and backends, and its C++ benchmark.
# Tables: the PaddlePaddle Authors (Apache-2.0).
version: 1
name: builtin:fastdeploy

terms:
  - {vocabulary: format, name: paddle, printed_as: &paddle "ModelFormat::PADDLE", aliases: [*paddle]}
  - {vocabulary: format, name: onnx, printed_as: &onnx "ModelFormat::ONNX", aliases: [*onnx]}
  - {vocabulary: format, name: rknn, printed_as: &rknn "ModelFormat::RKNN", aliases: [*rknn]}
  - {vocabulary: format, name: horizon, printed_as: &horizon "ModelFormat::HORIZON", aliases: [*horizon]}
  - {vocabulary: format, name: torchscript, printed_as: &torchscript "ModelFormat::TORCHSCRIPT", aliases: [*torchscript]}
  - {vocabulary: format, name: sophgo, printed_as: &sophgo "ModelFormat::SOPHGO", aliases: [*sophgo]}
  - {vocabulary: format, name: tvmformat, printed_as: &tvmformat "ModelFormat::TVMFormat", aliases: [*tvmformat]}

  # The benchmark knows three device kinds, each by its `fastdeploy_device`.
  - {vocabulary: device_kind, name: cpu, printed_as: &cpu "Device::CPU", aliases: [*cpu], options: {fastdeploy_device: cpu}}
  - {vocabulary: device_kind, name: gpu, printed_as: &gpu "Device::GPU", aliases: [*gpu], options: {fastdeploy_device: gpu}}
  - {vocabulary: device_kind, name: rknpu, printed_as: &rknpu "Device::RKNPU", aliases: [*rknpu]}
  - {vocabulary: device_kind, name: sunrisenpu, printed_as: &sunrisenpu "Device::SUNRISENPU", aliases: [*sunrisenpu]}
  - {vocabulary: device_kind, name: ipu, printed_as: &ipu "Device::IPU", aliases: [*ipu]}
  - {vocabulary: device_kind, name: timvx, printed_as: &timvx "Device::TIMVX", aliases: [*timvx]}
  - {vocabulary: device_kind, name: kunlunxin, printed_as: &kunlunxin "Device::KUNLUNXIN", aliases: [*kunlunxin, xpu], options: {fastdeploy_device: xpu}}
  - {vocabulary: device_kind, name: ascend, printed_as: &ascend "Device::ASCEND", aliases: [*ascend]}
  - {vocabulary: device_kind, name: sophgotpud, printed_as: &sophgotpud "Device::SOPHGOTPUD", aliases: [*sophgotpud]}
  - {vocabulary: device_kind, name: directml, printed_as: &directml "Device::DIRECTML", aliases: [*directml]}

  - {vocabulary: profile_mode, name: runtime, description: Times the backend alone.}
  - {vocabulary: profile_mode, name: end2end, description: Times pre- and post-processing too.}

toolchains:
  - name: fastdeploy
    description: FastDeploy 1.x. Nothing is compiled ahead, so a compile config chooses the backend.
    typed_options: {profile_mode: profile_mode}
    # A model is published as an archive of one folder.
    import: [tar, -xf, "${MODEL_PATH}", -C, "${MODULE_DIR}"]
    run:
      commands:
        - - benchmark
          - --model
          - ${MODULE_DIR}/${model.options.folder}
          - --config_path
          - config.txt
          - ${execution.flags}
          - ${extra_flags}
      files:
        config.txt: |
          device: ${device.kind.options.fastdeploy_device}
          device_id: ${device.options.device_id}
          cpu_thread_nums: ${execution.options.cpu_thread_nums}
          warmup: ${execution.options.warmup}
          repeat: ${execution.options.repeat}
          backend: ${backend.options.benchmark_config_name}
          profile_mode: ${execution.options.profile_mode}
          include_h2d_d2h: ${execution.options.include_h2d_d2h}
          use_fp16: ${compile.options.use_fp16}
          collect_memory_info: ${execution.options.collect_memory_info}
          sampling_interval: ${execution.options.sampling_interval}
          precision_compare: ${execution.options.precision_compare}
          xpu_l3_cache: ${device.options.xpu_l3_cache}
          result_path: result.txt

# FastDeploy takes the first backend of the format's list that the device kind has too. No two
# formats disagree on the order, so one preference per backend gives every list.
backends:
  - toolchain: fastdeploy
    name: pdinfer
    aliases: ["Backend::PDINFER", paddle]
    printed_as: "Backend::PDINFER"
    preference: 1
    formats: [paddle]
    device_kinds: [cpu, gpu, ipu, kunlunxin]
    options: {build_switch: ENABLE_PADDLE_BACKEND, benchmark_config_name: paddle}
  - toolchain: fastdeploy
    name: lite
    aliases: ["Backend::LITE", "Backend::PDLITE", PDLITE]
    printed_as: "Backend::PDLITE"
    preference: 2
    formats: [paddle]
    device_kinds: [cpu, gpu, timvx, kunlunxin, ascend]
    options: {build_switch: ENABLE_LITE_BACKEND, benchmark_config_name: lite}
  - toolchain: fastdeploy
    name: ort
    aliases: ["Backend::ORT"]
    printed_as: "Backend::ORT"
    preference: 3
    formats: [paddle, onnx]
    device_kinds: [cpu, gpu, directml]
    options: {build_switch: ENABLE_ORT_BACKEND, benchmark_config_name: ort}
  - toolchain: fastdeploy
    name: openvino
    aliases: ["Backend::OPENVINO", ov]
    printed_as: "Backend::OPENVINO"
    preference: 4
    formats: [paddle, onnx]
    device_kinds: [cpu]
    options: {build_switch: ENABLE_OPENVINO_BACKEND, benchmark_config_name: ov}
  - toolchain: fastdeploy
    name: trt
    aliases: ["Backend::TRT"]
    printed_as: "Backend::TRT"
    preference: 5
    formats: [paddle, onnx]
    device_kinds: [gpu]
    options: {build_switch: ENABLE_TRT_BACKEND, benchmark_config_name: trt}
  - toolchain: fastdeploy
    name: poros
    aliases: ["Backend::POROS"]
    printed_as: "Backend::POROS"
    preference: 6
    formats: [torchscript]
    device_kinds: [cpu, gpu]
    options: {build_switch: ENABLE_POROS_BACKEND}
  - toolchain: fastdeploy
    name: rknpu2
    aliases: ["Backend::RKNPU2"]
    printed_as: "Backend::RKNPU2"
    preference: 7
    formats: [rknn]
    device_kinds: [rknpu]
    options: {build_switch: ENABLE_RKNPU2_BACKEND}
  - toolchain: fastdeploy
    name: horizonnpu
    aliases: ["Backend::HORIZONNPU"]
    printed_as: "Backend::HORIZONNPU"
    preference: 8
    formats: [horizon]
    device_kinds: [sunrisenpu]
    options: {build_switch: ENABLE_HORIZON_BACKEND}
  - toolchain: fastdeploy
    name: sophgotpu
    aliases: ["Backend::SOPHGOTPU", sophgo]
    printed_as: "Backend::SOPHGOTPU"
    preference: 9
    formats: [sophgo]
    device_kinds: [sophgotpud]
    options: {build_switch: ENABLE_SOPHGO_BACKEND, benchmark_config_name: sophgo}
  - toolchain: fastdeploy
    name: tvm
    aliases: ["Backend::TVM"]
    printed_as: "Backend::TVM"
    preference: 10
    formats: [tvmformat]
    device_kinds: [cpu, gpu]
    options: {build_switch: ENABLE_TVM_BACKEND}
