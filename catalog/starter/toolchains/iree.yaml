# IREE's tools as its own benchmark suite called them in 2024. Today's releases have renamed some
# of these flags: for them, use builtin:iree-3.
# Names and flags: the IREE Authors (Apache-2.0 with LLVM exceptions).
version: 1
name: builtin:iree

terms:
  - {vocabulary: format, name: tflite, aliases: [EXPORTED_TFLITE]}
  - {vocabulary: format, name: linalg_mlir, aliases: [EXPORTED_LINALG_MLIR]}
  - {vocabulary: format, name: stablehlo_mlir, aliases: [EXPORTED_STABLEHLO_MLIR]}
  - {vocabulary: device_kind, name: cpu}
  - {vocabulary: device_kind, name: gpu}

  # `iree_name` is how IREE's exports spell the architecture.
  - {vocabulary: architecture, name: vmvx-generic, options: {iree_name: VMVX_GENERIC, device_kind: cpu}}
  - {vocabulary: architecture, name: x86_64-cascadelake, options: {iree_name: X86_64_CASCADELAKE, device_kind: cpu}}
  - {vocabulary: architecture, name: armv8.2-a-generic, options: {iree_name: ARMV8_2_A_GENERIC, device_kind: cpu}}
  - {vocabulary: architecture, name: armv9-a-generic, options: {iree_name: ARMV9_A_GENERIC, device_kind: cpu}}
  - {vocabulary: architecture, name: riscv_64-generic, options: {iree_name: RV64_GENERIC, device_kind: cpu}}
  - {vocabulary: architecture, name: riscv_32-generic, options: {iree_name: RV32_GENERIC, device_kind: cpu}}
  - {vocabulary: architecture, name: qualcomm-adreno, options: {iree_name: QUALCOMM_ADRENO, device_kind: gpu}}
  - {vocabulary: architecture, name: arm-valhall, options: {iree_name: ARM_VALHALL, device_kind: gpu}}
  - {vocabulary: architecture, name: nvidia-ampere, options: {iree_name: NVIDIA_AMPERE, device_kind: gpu}}
  - {vocabulary: architecture, name: nvidia-pascal, options: {iree_name: NVIDIA_PASCAL, device_kind: gpu}}
  - {vocabulary: architecture, name: cuda-sm_70, options: {iree_name: CUDA_SM70, device_kind: gpu}}
  - {vocabulary: architecture, name: cuda-sm_80, options: {iree_name: CUDA_SM80, device_kind: gpu}}

toolchains:
  - name: iree
    description: IREE as of 2024, with the flags of its own benchmark suite.
    # A model that is MLIR already needs no tool, and is compiled from its own file.
    import:
      - ${import.options.tool?}
      - ${MODEL_PATH}
      - ${import.flags}
      - -o
      - ${IMPORTED_PATH}
    compile:
      - iree-compile
      - ${IMPORTED_PATH}
      - --iree-hal-target-backends=${backend.name}
      - --iree-input-type=${import.options.dialect?}
      - ${compile.options.target_flags?}
      - ${compile.flags}
      - -o
      - ${MODULE_DIR}/module.vmfb
    run:
      - iree-benchmark-module
      - --module=${MODULE_DIR}/module.vmfb
      - --input=${model.inputs}=0
      - --benchmark_out_format=json
      - --benchmark_out=report.json
      - --function=${model.entry}
      - ${execution.flags}
      - ${extra_flags}
      - --device=${execution.options.device?}
    report: {format: google-benchmark, path: report.json}

backends:
  - {toolchain: iree, name: llvm-cpu, aliases: [LLVM_CPU], device_kinds: [cpu], formats: &formats [tflite, linalg_mlir, stablehlo_mlir]}
  - {toolchain: iree, name: vmvx, device_kinds: [cpu], formats: *formats, preference: 1}
  - {toolchain: iree, name: cuda, device_kinds: [gpu], formats: *formats}
  - {toolchain: iree, name: rocm, device_kinds: [gpu], formats: *formats, preference: 1}
  - {toolchain: iree, name: vulkan-spirv, aliases: [VULKAN_SPIRV], device_kinds: [gpu], formats: *formats, preference: 2}
  - {toolchain: iree, name: metal-spirv, aliases: [METAL_SPIRV], device_kinds: [gpu], formats: *formats, preference: 3}
