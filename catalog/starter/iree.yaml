# IREE's benchmark suite of January 2024 (commit baa911e5): 211 runs of 125 modules on 6 machines.
# Keys, names, tags and flags: the IREE Authors (Apache-2.0 with LLVM exceptions).
#
# The keys are IREE's, so the run IDs are too, and an alias is the constant that held the key.
# An IREE export has the same origin as this file: importing one updates these entries.
version: 1
name: iree
include: ["builtin:iree", iree/models.yaml, iree/devices.yaml]

# The anchors give the suites below short names for the configs.
compile_configs:
  - key: 6d0d5716-5525-44ad-b71d-8075ee1583a6
    name: &x86-dt-uk "[x86_64-cascadelake-linux_gnu-llvm_cpu][default-flags,dt-uk]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_CASCADELAKE_DT_UK]
    tags: [default-flags, dt-uk]
    backend: iree/llvm-cpu
    architectures: [x86_64-cascadelake]
    options: &x86-target
      target_architecture: X86_64_CASCADELAKE
      target_abi: LINUX_GNU
      target_flags:
        - --iree-llvmcpu-target-triple=x86_64-unknown-linux-gnu
        - --iree-llvmcpu-target-cpu=cascadelake
    flags: [--iree-opt-data-tiling=true, --iree-llvmcpu-enable-ukernels=all]
  - key: bbb022c4-e7ee-4216-9c04-4f97a217da53
    name: &x86-dt-only "[x86_64-cascadelake-linux_gnu-llvm_cpu][experimental-flags,dt-only]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_CASCADELAKE_DT_ONLY]
    tags: [experimental-flags, dt-only]
    backend: iree/llvm-cpu
    architectures: [x86_64-cascadelake]
    options: *x86-target
    flags: [--iree-opt-data-tiling=true, --iree-llvmcpu-enable-ukernels=none]
  - key: e7e18b0f-c72d-4f1c-89b1-5afee70df6e9
    name: &x86-no-dt "[x86_64-cascadelake-linux_gnu-llvm_cpu][experimental-flags,no-dt]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_CASCADELAKE_NO_DT]
    tags: [experimental-flags, no-dt]
    backend: iree/llvm-cpu
    architectures: [x86_64-cascadelake]
    options: *x86-target
    flags: [--iree-opt-data-tiling=false]

  - key: 75336abd-8108-462c-9ce3-15443e3f32f4
    name: &vmvx "[vmvx-generic-vmvx-vmvx][experimental-flags]"
    aliases: [IREE_COMPILE_CONFIG_VMVX_GENERIC_EXPERIMENTAL]
    tags: [experimental-flags]
    backend: iree/vmvx
    options:
      target_architecture: VMVX_GENERIC
      target_abi: VMVX

  - key: cdf579a9-5446-403b-a991-802a6c702e65
    name: &rv64 "[riscv_64-generic-linux_gnu-llvm_cpu][default-flags]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_RV64_GENERIC_DEFAULTS]
    tags: [default-flags]
    backend: iree/llvm-cpu
    architectures: [riscv_64-generic]
    options:
      target_architecture: RV64_GENERIC
      target_abi: LINUX_GNU
      target_flags:
        - --iree-llvmcpu-target-triple=riscv64-pc-linux-gnu
        - --iree-llvmcpu-target-cpu=generic-rv64
        - --iree-llvmcpu-target-abi=lp64d
        - --iree-llvmcpu-target-cpu-features=+m,+a,+f,+d,+zvl512b,+v
        - --riscv-v-fixed-length-vector-lmul-max=8

  - key: 6d9ce240-ec14-4d8f-a8e4-1b20aa17b4e4
    name: &rv32 "[riscv_32-generic-linux_gnu-llvm_cpu][default-flags]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_RV32_GENERIC_DEFAULTS]
    tags: [default-flags]
    backend: iree/llvm-cpu
    architectures: [riscv_32-generic]
    options:
      target_architecture: RV32_GENERIC
      target_abi: LINUX_GNU
      target_flags:
        - --iree-llvmcpu-target-triple=riscv32-pc-linux-gnu
        - --iree-llvmcpu-target-cpu=generic-rv32
        - --iree-llvmcpu-target-abi=ilp32
        - --iree-llvmcpu-target-cpu-features=+m,+a,+f,+zvl512b,+zve32f
        - --riscv-v-fixed-length-vector-lmul-max=8

  - key: d463322c-24e6-4685-85ca-d541b41a405f
    name: &arm-dt-uk "[armv8.2-a-generic-linux_android29-llvm_cpu][default-flags,dt-uk]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_ARMV8_2_A_GENERIC_DT_UK]
    tags: [default-flags, dt-uk]
    backend: iree/llvm-cpu
    architectures: [armv8.2-a-generic]
    options: &arm-target
      target_architecture: ARMV8_2_A_GENERIC
      target_abi: LINUX_ANDROID29
      target_flags: [--iree-llvmcpu-target-triple=aarch64-none-linux-android29]
    flags:
      - --iree-opt-data-tiling=true
      - --iree-llvmcpu-enable-ukernels=all
      - --iree-llvmcpu-target-cpu-features=+dotprod
  - key: 3d630c19-2d54-4029-b203-b4346855680f
    name: &arm-dt-only "[armv8.2-a-generic-linux_android29-llvm_cpu][experimental-flags,dt-only]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_ARMV8_2_A_GENERIC_DT_ONLY]
    tags: [experimental-flags, dt-only]
    backend: iree/llvm-cpu
    architectures: [armv8.2-a-generic]
    options: *arm-target
    flags:
      - --iree-opt-data-tiling=true
      - --iree-llvmcpu-enable-ukernels=none
      - --iree-llvmcpu-target-cpu-features=+dotprod
  - key: 1f2adf49-282e-4aff-9d4f-e63b1621f1e8
    name: &arm-no-dt "[armv8.2-a-generic-linux_android29-llvm_cpu][experimental-flags,no-dt]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_ARMV8_2_A_GENERIC_NO_DT]
    tags: [experimental-flags, no-dt]
    backend: iree/llvm-cpu
    architectures: [armv8.2-a-generic]
    options: *arm-target
    flags: [--iree-opt-data-tiling=false, --iree-llvmcpu-target-cpu-features=+dotprod]

  - key: 09cb5300-7f73-45cf-9f68-e114c77ca030
    name: &cuda "[cuda-sm_80-linux_gnu-cuda][default-flags]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_CUDA_SM80_DEFAULTS]
    tags: [default-flags]
    backend: iree/cuda
    architectures: [cuda-sm_80, nvidia-ampere]
    options: &cuda-target
      target_architecture: CUDA_SM80
      target_abi: LINUX_GNU
      target_flags: [--iree-hal-cuda-llvm-target-arch=sm_80]
  - key: 3f66ba98-5716-4d30-9a87-50bc78e5f714
    name: &cuda-matmul "[cuda-sm_80-linux_gnu-cuda][ukernel,matmul]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_CUDA_SM80_MATMUL_UBENCH]
    tags: [ukernel, matmul]
    backend: iree/cuda
    architectures: [cuda-sm_80, nvidia-ampere]
    options: *cuda-target
    flags: [--iree-hal-benchmark-dispatch-repeat-count=100]
  - key: 54cf2ec3-d073-4281-9561-b6c1280bd0eb
    name: &cuda-splitk "[cuda-sm_80-linux_gnu-cuda][ukernel,matmul,splitk]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_CUDA_SM80_MATMUL_SPLITK_UBENCH]
    tags: [ukernel, matmul, splitk]
    backend: iree/cuda
    architectures: [cuda-sm_80, nvidia-ampere]
    options: *cuda-target
    flags:
      - --iree-hal-benchmark-dispatch-repeat-count=100
      - --iree-flow-split-matmul-reduction=4
      - --iree-codegen-llvmgpu-use-wmma

  - key: 8da35f2b-a042-4b7d-9dcf-5ebbc1728765
    name: &mali "[arm-valhall-vulkan_android31-vulkan_spirv][default-flags]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_ARM_VALHALL_DEFAULTS]
    tags: [default-flags]
    backend: iree/vulkan-spirv
    architectures: [arm-valhall]
    options: &mali-target
      target_architecture: ARM_VALHALL
      target_abi: VULKAN_ANDROID31
      target_flags: [--iree-vulkan-target-triple=valhall-unknown-android31]
  - key: 8da35f2b-a042-4b7d-9dcf-5ebbc1728765-demote-f32-to-16
    name: &mali-f16 "[arm-valhall-vulkan_android31-vulkan_spirv][default-flags,demote-f32-to-f16]"
    tags: [default-flags, demote-f32-to-f16]
    backend: iree/vulkan-spirv
    architectures: [arm-valhall]
    options: *mali-target
    flags: [--iree-opt-demote-f32-to-f16]
  - key: 32a56c8d-cc6c-41b8-8620-1f8eda0b8223
    name: &mali-fused "[arm-valhall-vulkan_android31-vulkan_spirv][experimental-flags,fuse-padding,max-concurrency]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_ARM_VALHALL_EXPERIMENTAL]
    tags: [experimental-flags, fuse-padding, max-concurrency]
    backend: iree/vulkan-spirv
    architectures: [arm-valhall]
    options: *mali-target
    flags:
      - --iree-flow-enable-fuse-padding-into-linalg-consumer-ops
      - --iree-stream-partitioning-favor=max-concurrency
  - key: 32a56c8d-cc6c-41b8-8620-1f8eda0b8223-demote-f32-to-16
    name: &mali-fused-f16 "[arm-valhall-vulkan_android31-vulkan_spirv][experimental-flags,fuse-padding,max-concurrency,demote-f32-to-f16]"
    tags: [experimental-flags, fuse-padding, max-concurrency, demote-f32-to-f16]
    backend: iree/vulkan-spirv
    architectures: [arm-valhall]
    options: *mali-target
    flags:
      - --iree-flow-enable-fuse-padding-into-linalg-consumer-ops
      - --iree-stream-partitioning-favor=max-concurrency
      - --iree-opt-demote-f32-to-f16
  - key: 6b601a8d-4824-42e0-bcc6-500c0c3fa346
    name: &mali-repeated "[arm-valhall-vulkan_android31-vulkan_spirv][experimental-flags,fuse-padding,max-concurrency,repeated-kernel]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_ARM_VALHALL_EXPERIMENTAL_REPEATED_KERNEL]
    tags: [experimental-flags, fuse-padding, max-concurrency, repeated-kernel]
    backend: iree/vulkan-spirv
    architectures: [arm-valhall]
    options: *mali-target
    flags:
      - --iree-flow-enable-fuse-padding-into-linalg-consumer-ops
      - --iree-stream-partitioning-favor=max-concurrency
      - --iree-hal-benchmark-dispatch-repeat-count=32
  - key: 6b601a8d-4824-42e0-bcc6-500c0c3fa346-demote-f32-to-16
    name: &mali-repeated-f16 "[arm-valhall-vulkan_android31-vulkan_spirv][experimental-flags,fuse-padding,max-concurrency,repeated-kernel,demote-f32-to-f16]"
    tags: [experimental-flags, fuse-padding, max-concurrency, repeated-kernel, demote-f32-to-f16]
    backend: iree/vulkan-spirv
    architectures: [arm-valhall]
    options: *mali-target
    flags:
      - --iree-flow-enable-fuse-padding-into-linalg-consumer-ops
      - --iree-stream-partitioning-favor=max-concurrency
      - --iree-hal-benchmark-dispatch-repeat-count=32
      - --iree-opt-demote-f32-to-f16

  - key: c7eea358-d8d2-4199-9d75-bb741c399b1b
    name: &adreno "[qualcomm-adreno-vulkan_android31-vulkan_spirv][default-flags]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_QUALCOMM_ADRENO_DEFAULTS]
    tags: [default-flags]
    backend: iree/vulkan-spirv
    architectures: [qualcomm-adreno]
    options: &adreno-target
      target_architecture: QUALCOMM_ADRENO
      target_abi: VULKAN_ANDROID31
      target_flags: [--iree-vulkan-target-triple=adreno-unknown-android31]
  - key: d3038b95-c889-456a-bff6-5cbabd10f1ad
    name: &adreno-fused "[qualcomm-adreno-vulkan_android31-vulkan_spirv][experimental-flags,fuse-padding]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_QUALCOMM_ADRENO_FUSE_PADDING]
    tags: [experimental-flags, fuse-padding]
    backend: iree/vulkan-spirv
    architectures: [qualcomm-adreno]
    options: *adreno-target
    flags: [--iree-flow-enable-fuse-padding-into-linalg-consumer-ops]

execution_configs:
  - key: 13fc65a9-e5dc-4cbb-9c09-25b0b08f4c03
    name: &sync "local_sync(embedded_elf)[full-inference,default-flags]"
    aliases: [IREE_MODULE_EXECUTION_CONFIG_LOCAL_SYNC]
    tags: [full-inference, default-flags]
    backends: [iree/llvm-cpu]
    options: {device: local-sync, loader: EMBEDDED_ELF}
    flags: [--device_allocator=caching]
  - key: 0dfb6b03-bd15-45a9-b82a-345c03f1fea6-1
    name: &system-1-thread "local_task(embedded_elf)[1-thread,full-inference,system-scheduling]"
    tags: [1-thread, full-inference, system-scheduling]
    backends: [iree/llvm-cpu]
    options: {device: local-task, loader: EMBEDDED_ELF}
    flags: [--device_allocator=caching, --task_topology_group_count=1]
  - key: 0dfb6b03-bd15-45a9-b82a-345c03f1fea6-2
    name: &system-2-threads "local_task(embedded_elf)[2-thread,full-inference,system-scheduling]"
    tags: [2-thread, full-inference, system-scheduling]
    backends: [iree/llvm-cpu]
    options: {device: local-task, loader: EMBEDDED_ELF}
    flags: [--device_allocator=caching, --task_topology_group_count=2]
  - key: c7c4a15e-b20c-4898-bb4a-864f34ff34b2-1
    name: &1-thread "local_task(embedded_elf)[1-thread,full-inference,default-flags]"
    tags: [1-thread, full-inference, default-flags]
    backends: [iree/llvm-cpu]
    options: {device: local-task, loader: EMBEDDED_ELF}
    flags: [--device_allocator=caching, --task_topology_max_group_count=1]
  - key: c7c4a15e-b20c-4898-bb4a-864f34ff34b2-8
    name: &8-threads "local_task(embedded_elf)[8-thread,full-inference,default-flags]"
    tags: [8-thread, full-inference, default-flags]
    backends: [iree/llvm-cpu]
    options: {device: local-task, loader: EMBEDDED_ELF}
    flags: [--device_allocator=caching, --task_topology_max_group_count=8]
  - key: 953183e2-1e84-4a51-a43c-9b869bdc2218-8
    name: &vmvx-8-threads "local_task(vmvx_module)[8-thread,full-inference,default-flags]"
    tags: [8-thread, full-inference, default-flags]
    backends: [iree/vmvx]
    options: {device: local-task, loader: VMVX_MODULE}
    flags: [--device_allocator=caching, --task_topology_max_group_count=8]
  - key: 34ae13f0-d6d9-43f7-befb-15d024e88e89
    name: &on-vulkan "vulkan(none)[full-inference,default-flags]"
    aliases: [IREE_MODULE_EXECUTION_CONFIG_VULKAN]
    tags: [full-inference, default-flags]
    backends: [iree/vulkan-spirv]
    options: {device: vulkan, loader: NONE}
    flags: [--device_allocator=caching]
  - key: c59f6ed8-ef78-4ddd-93ea-f173c5e4d6b8
    name: &on-vulkan-batch-32 "vulkan(none)[full-inference,experimental-flags]"
    aliases: [IREE_MODULE_EXECUTION_CONFIG_VULKAN_BATCH_SIZE_32]
    tags: [full-inference, experimental-flags]
    backends: [iree/vulkan-spirv]
    options: {device: vulkan, loader: NONE}
    flags: [--device_allocator=caching, --batch_size=32]
  - key: f7c0ec98-f028-436a-b05a-7d35cf18ce2d
    name: &on-cuda "cuda(none)[full-inference,default-flags]"
    aliases: [IREE_MODULE_EXECUTION_CONFIG_CUDA]
    tags: [full-inference, default-flags]
    backends: [iree/cuda]
    options: {device: "cuda://${GPU_ID}", loader: NONE}
    flags: [--device_allocator=caching]

inputs:
  - key: 8d4a034e-944d-4725-8402-d6f6e61be93c
    name: default
    aliases: [MODEL_INPUT_DATA_ZEROS]

# IREE's presets.
suites:
  - name: x86_64
    blocks:
      - &x86-tiny
        models: [MobileNetV3Small_fp32, PersonDetect_int8]
        import_configs: &imports [tflite, stablehlo, linalg]
        compile_configs: [*x86-dt-uk, *x86-no-dt]
        execution_configs: [*sync, *1-thread]
        devices: ["c2-standard-60[cpu]"]
        inputs: [default]
      - &x86-medium
        <<: *x86-tiny
        models:
          - DeepLabV3_fp32
          - EfficientNetV2STF
          - EfficientNet_int8
          - MiniLML12H384Uncased
          - MobileBertSquad_fp16
          - MobileBertSquad_fp32
          - MobileBertSquad_int8
          - MobileNetV1_fp32
          - MobileNetV2_fp32
          - MobileNetV2_int8
          - MobileSSD_fp32
          - PoseNet_fp32
        execution_configs: [*1-thread, *8-threads]
      - &x86-big
        <<: *x86-tiny
        models:
          - BertForMaskedLMTF
          - BertLargeTF
          - Falcon7bGptqPT
          - Falcon7bInt4GptqPT
          - GPT2_117M_TF_1X1XI32
          - GPT2_117M_TF_1X4XI32
        execution_configs: [*8-threads]
      - <<: *x86-tiny
        models: [MobileNetV2_fp32, MobileNetV3Small_fp32]
        compile_configs: [*vmvx]
        execution_configs: [*vmvx-8-threads]

  - name: x86_64-dt-only
    blocks:
      - {<<: *x86-tiny, compile_configs: [*x86-dt-only]}
      - {<<: *x86-medium, compile_configs: [*x86-dt-only]}
      - {<<: *x86-big, compile_configs: [*x86-dt-only]}

  - name: x86_64-large
    blocks:
      - <<: *x86-big
        models:
          - BertLargeTFBatch1
          - BertLargeTFBatch32
          - BertLargeTFBatch64
          - Resnet50TFBatch1
          - Resnet50TFBatch64
          - Resnet50TFBatch128
          - T5LargeTFBatch1
          - T5LargeTFBatch16
          - T5LargeTFBatch32
        compile_configs: [*x86-dt-uk]

  - name: cuda
    blocks:
      - &a100
        models: [BertForMaskedLMTF, BertLargeTF, EfficientNetV2STF, MiniLML12H384Uncased]
        import_configs: *imports
        compile_configs: [*cuda]
        execution_configs: [*on-cuda]
        devices: ["a2-highgpu-1g[gpu]"]
        inputs: [default]
      - <<: *a100
        models:
          - matmul_123x2561x2561_f32t_f32t_f32t_tile_config_default
          - matmul_2560x2560x2560_f16t_tile_config_default
          - matmul_2560x2560x2560_f32t_tile_config_default
          - matmul_2562x2561x2561_f32t_f32t_f32t_tile_config_default
          - matmul_2562x2564x2562_f32t_f32t_f32t_tile_config_default
          - matmul_2564x2564x2564_f32t_f32t_f32t_tile_config_default
          - matmul_3456x1024x2048_f16t_tile_config_default
          - matmul_3456x1024x2048_f32t_tile_config_default
        compile_configs: [*cuda-matmul]
      - <<: *a100
        models:
          - matmul_128x256x8192_f16t_tile_config_default
          - matmul_128x256x8192_f32t_tile_config_default
        compile_configs: [*cuda-splitk]

  - name: riscv
    blocks:
      - models:
          - DeepLabV3_fp32
          - EfficientNet_int8
          - MiniLML12H384Uncased
          - MobileBertSquad_fp32
          - MobileBertSquad_int8
          - MobileNetV1_fp32
          - MobileNetV2_int8
          - PersonDetect_int8
        import_configs: *imports
        compile_configs: [*rv64]
        execution_configs: [*sync, *system-2-threads]
        devices: ["emulator-riscv_64[cpu]"]
        inputs: [default]
      - models: [EfficientNet_int8, MobileBertSquad_int8, PersonDetect_int8]
        import_configs: *imports
        compile_configs: [*rv32]
        execution_configs: [*sync]
        devices: ["emulator-riscv_32[cpu]"]
        inputs: [default]

  - name: android-cpu
    blocks:
      - &pixel-cpu
        models:
          - DeepLabV3_fp32
          - GPT2_117M_TF_1X1XI32
          - GPT2_117M_TF_1X4XI32
          - MobileBertSquad_fp32
          - MobileBertSquad_int8
          - Vit_int8
        import_configs: *imports
        compile_configs: [*arm-dt-uk, *arm-no-dt]
        execution_configs: [*sync, *system-1-thread, *system-2-threads]
        devices: ["pixel-6-pro[big-cores]"]
        inputs: [default]

  - name: android-cpu-dt-only
    blocks:
      - {<<: *pixel-cpu, compile_configs: [*arm-dt-only]}

  - name: android-gpu
    blocks:
      - &pixel-gpu
        models: [MobileBertSquad_fp32, MobileBertSquad_int8]
        import_configs: *imports
        compile_configs: [*mali, *mali-fused]
        execution_configs: [*on-vulkan]
        devices: ["pixel-6-pro[gpu]"]
        inputs: [default]
      - <<: *pixel-gpu
        compile_configs: [*mali-repeated]
        execution_configs: [*on-vulkan-batch-32]
      - <<: *pixel-gpu
        models: [MobileBertSquad_fp16]
        compile_configs: [*mali-f16, *mali-fused-f16]
      - <<: *pixel-gpu
        models: [MobileBertSquad_fp16]
        compile_configs: [*mali-repeated-f16]
        execution_configs: [*on-vulkan-batch-32]
      - <<: *pixel-gpu
        models: [MobileBertSquad_fp32]
        compile_configs: [*adreno, *adreno-fused]
        devices: ["moto-edge-x30[gpu]"]

rules:
  - name: cuda runs with --batch_size=100
    match:
      compile_configs: [*cuda-matmul, *cuda-splitk]
      execution_configs: [*on-cuda]
    extra_flags: [--batch_size=100]
    reason: >-
      These modules repeat each dispatch 100 times. IREE gave the execution config that says so
      the key of the plain CUDA one, so the flag comes from a rule and the IDs stay IREE's.
