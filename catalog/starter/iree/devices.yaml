# The devices of ../iree.yaml. Keys, names and tags: the IREE Authors (Apache-2.0 with LLVM exceptions).
version: 1
name: iree
include: ["builtin:iree"]

devices:
  - key: 78c56b95-2d7d-44b5-b5fd-8e47aa961108
    name: "a2-highgpu-1g[gpu]"
    aliases: [DEVICE_SPEC_GCP_A2_HIGHGPU_1G]
    tags: [gpu]
    kind: gpu
    architecture: nvidia-ampere
    os: linux
    machine: a2-highgpu-1g
    options: {host_architecture: x86_64}
  - key: 9a4804f1-b1b9-46cd-b251-7f16a655f782
    name: "c2-standard-60[cpu]"
    aliases: [DEVICE_SPEC_GCP_C2_STANDARD_60]
    tags: [cpu]
    kind: cpu
    architecture: x86_64-cascadelake
    os: linux
    machine: c2-standard-60
    options: {host_architecture: x86_64}
  - key: 5e4277a5-993e-4a0d-96c3-e9ccc75c5c54
    name: "emulator-riscv_32[cpu]"
    aliases: [DEVICE_SPEC_EMULATOR_RISCV_32]
    tags: [cpu]
    kind: cpu
    architecture: riscv_32-generic
    os: linux
    machine: emulator-riscv_32
    options: {host_architecture: riscv_32}
  - key: 38ca19e5-a82d-4ac8-ae6f-bcb8c3fea2a6
    name: "emulator-riscv_64[cpu]"
    aliases: [DEVICE_SPEC_EMULATOR_RISCV_64]
    tags: [cpu]
    kind: cpu
    architecture: riscv_64-generic
    os: linux
    machine: emulator-riscv_64
    options: {host_architecture: riscv_64}
  - key: dae12e6a-4169-419d-adc9-4f63a2ff1997-gpu
    name: "moto-edge-x30[gpu]"
    tags: [gpu]
    kind: gpu
    architecture: qualcomm-adreno
    os: android
    machine: moto-edge-x30
    pinned_cores: [7]
    options: {host_architecture: armv8.2-a}
  - key: 0f624778-dc50-43eb-8060-7f4aea9634e1-big-core
    name: "pixel-6-pro[big-cores]"
    tags: [big-cores]
    kind: cpu
    architecture: armv8.2-a-generic
    os: android
    machine: pixel-6-pro
    pinned_cores: [6, 7]
    options: {host_architecture: armv8.2-a}
  - key: 0f624778-dc50-43eb-8060-7f4aea9634e1-gpu
    name: "pixel-6-pro[gpu]"
    tags: [gpu]
    kind: gpu
    architecture: arm-valhall
    os: android
    machine: pixel-6-pro
    pinned_cores: [7]
    options: {host_architecture: armv8.2-a}
