# ExecuTorch as its own CI drives it. Run the jobs from the root of an ExecuTorch checkout.
# Names and the op table are facts from Meta's ExecuTorch (BSD licence).
version: 1
name: builtin:executorch

terms:
  - {vocabulary: format, name: pytorch}
  - {vocabulary: device_kind, name: cpu}
  - {vocabulary: device_kind, name: gpu}

toolchains:
  - name: executorch
    description: One script exports the model, builds the runtime and runs the one on the other.
    run:
      commands:
        - [.ci/scripts/test_model.sh, "${model.name}", cmake, "${backend.name}", "${extra_flags}"]
      env: {PWD: "${START_DIR}"}

# A delegate leaves the nodes that it lacks to the portable kernels, so each has a fallback.
backends:
  - toolchain: executorch
    name: xnnpack
    description: Optimised CPU kernels.
    formats: [pytorch]
    device_kinds: [cpu]
    preference: 1
    fallback: true
  - toolchain: executorch
    name: xnnpack-quantization-delegation
    aliases: [XnnpackQuantizationDelegation]
    description: XNNPACK, with the model quantised first.
    formats: [pytorch]
    device_kinds: [cpu]
    preference: 2
    fallback: true
  - toolchain: executorch
    name: portable
    description: The reference kernels, with no delegate.
    formats: [pytorch]
    device_kinds: [cpu]
    preference: 3
  - toolchain: executorch
    name: coreml
    aliases: [CoreMlExportOnly]
    description: Exports for Core ML, and runs nothing.
    formats: [pytorch]
    device_kinds: [cpu]
    preference: 4
    fallback: true
  - toolchain: executorch
    name: coreml-test
    aliases: [CoreMlExportAndTest]
    description: Exports for Core ML, and runs the result.
    formats: [pytorch]
    device_kinds: [cpu]
    preference: 5
    fallback: true
  - toolchain: executorch
    name: vulkan
    description: Compute shaders for mobile GPUs.
    formats: [pytorch]
    device_kinds: [gpu]
    preference: 6
    fallback: true
    op_dialect: edge
    op_version: "2024"

compile_configs:
  - key: ad32d4c8-e026-4601-9a6e-7637a4d601b9
    name: xnnpack
    backend: executorch/xnnpack
  - key: 8911c1f2-0337-43d3-92d3-a90591a7d7cc
    name: xnnpack-quantization-delegation
    aliases: [XnnpackQuantizationDelegation]
    backend: executorch/xnnpack-quantization-delegation
  - key: 3cf4f3e5-9afe-4091-b667-925682358c18
    name: portable
    backend: executorch/portable
  - key: cab8dde7-c80c-4c54-b95a-bd47ae6e165e
    name: coreml
    aliases: [CoreMlExportOnly]
    backend: executorch/coreml
  - key: c6162a7b-5d61-4345-8c22-4c4ed567398a
    name: coreml-test
    aliases: [CoreMlExportAndTest]
    backend: executorch/coreml-test
  - key: 7a7f31ea-87dc-4608-8282-8ce964190bf4
    name: vulkan
    backend: executorch/vulkan

# Unless a row says otherwise, an op runs on textures only and needs static shapes.
op_capabilities:
  - {backend: &vulkan executorch/vulkan, version: "2024", category: prim, op: operator.getitem, buffer: true, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: reduction, op: aten.mean.dim}
  - {backend: *vulkan, version: "2024", category: reduction, op: aten.sum.dim_IntList}
  - {backend: *vulkan, version: "2024", category: reduction, op: aten._log_softmax.default}
  - {backend: *vulkan, version: "2024", category: reduction, op: aten._softmax.default}
  - {backend: *vulkan, version: "2024", category: normalization, op: aten._native_batch_norm_legit_no_training.default}
  - {backend: *vulkan, version: "2024", category: normalization, op: aten.native_layer_norm.default}
  - {backend: *vulkan, version: "2024", category: shape_manipulation, op: aten.squeeze_copy.dims}
  - {backend: *vulkan, version: "2024", category: shape_manipulation, op: aten.unsqueeze_copy.default}
  - {backend: *vulkan, version: "2024", category: shape_manipulation, op: aten.view_copy.default}
  - {backend: *vulkan, version: "2024", category: shape_manipulation, op: aten.permute_copy.default}
  - {backend: *vulkan, version: "2024", category: shape_manipulation, op: aten.t_copy.default}
  - {backend: *vulkan, version: "2024", category: indexing, op: aten.embedding.default}
  - {backend: *vulkan, version: "2024", category: indexing, op: aten.index_select.default}
  - {backend: *vulkan, version: "2024", category: indexing, op: aten.select_copy.int}
  - {backend: *vulkan, version: "2024", category: indexing, op: aten.slice_copy.Tensor}
  - {backend: *vulkan, version: "2024", category: orchestration, op: aten.cat.default}
  - {backend: *vulkan, version: "2024", category: orchestration, op: aten.split_with_sizes_copy.default}
  - {backend: *vulkan, version: "2024", category: orchestration, op: aten.split.Tensor}
  - {backend: *vulkan, version: "2024", category: orchestration, op: aten.repeat.default}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.arange.start_step}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.clone.default}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.constant_pad_nd.default}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.full.default}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.full_like.default}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.ones.default}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.ones_like.default}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.upsample_nearest2d.vec}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.zeros.default}
  - {backend: *vulkan, version: "2024", category: creation, op: aten.zeros_like.default}
  - {backend: *vulkan, version: "2024", category: creation, op: et_vk.grid_priors.default}
  - {backend: *vulkan, version: "2024", category: binary, op: aten.add.Tensor, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: binary, op: aten.sub.Tensor, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: binary, op: aten.minimum.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: binary, op: aten.mul.Tensor, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: binary, op: aten.div.Tensor, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: binary, op: aten.div.Tensor_mode, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: binary, op: aten.pow.Tensor_Tensor, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.abs.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.clamp.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.cos.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.exp.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.gelu.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.hardshrink.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.hardtanh.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.neg.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.relu.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.sigmoid.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.sin.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.sqrt.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: unary, op: aten.tanh.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: matmul, op: aten.bmm.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: matmul, op: aten.mm.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: matmul, op: aten.addmm.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: matmul, op: aten.linear.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: pooling, op: aten.avg_pool2d.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: pooling, op: aten.max_pool2d_with_indices.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: convolution, op: aten.convolution.default, dynamic_shape: true}
  - {backend: *vulkan, version: "2024", category: convolution, op: et_vk.conv_with_clamp.default, dynamic_shape: true}
