# ExecuTorch's example models. tools/update_executorch_ops.py rewrites their `ops`.
version: 1
models:
- key: 1d9b48a2-2d5b-4aaa-baad-22e2d8e7b1a1
  name: mul
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: toy_model, class: MulModule}
  op_dialect: edge
  ops:
  - {op: aten.mul.Tensor, data_type: f32}
- key: 5c206e05-5874-4fda-9509-b39a5d447267
  name: linear
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: toy_model, class: LinearModule}
  op_dialect: edge
  ops:
  - {op: aten.addmm.default, data_type: f32}
  - {op: aten.permute_copy.default, data_type: f32}
- key: 114fee3f-94f5-4549-985c-4655a815c720
  name: add
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: toy_model, class: AddModule}
  op_dialect: edge
  ops:
  - {op: aten.add.Tensor, data_type: f32}
- key: 2eba3359-1b44-4931-8cb7-d2639d826542
  name: add_mul
  aliases: [AddMul]
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: toy_model, class: AddMulModule}
  op_dialect: edge
  ops:
  - {op: aten.add.Tensor, data_type: f32}
  - {op: aten.mm.default, data_type: f32}
- key: 98eb6fdf-d899-45b3-bd2a-f481f3fa9d8a
  name: softmax
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: toy_model, class: SoftmaxModule}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, data_type: f32}
- key: 1e418ca2-35d4-4a96-ab9b-930f83ed1f82
  name: conv1d
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: toy_model, class: Conv1dModule}
  op_dialect: edge
  ops:
  - {op: aten.convolution.default, data_type: f32}
- key: b4f3cb04-a34e-482e-9cf0-573a357a6104
  name: dl3
  tags: [executorch, et-schedule, et-large-memory]
  format: pytorch
  fetch: false
  loader: {module: deeplab_v3, class: DeepLabV3ResNet50Model}
  op_dialect: edge
  ops:
  - {op: aten._native_batch_norm_legit_no_training.default, count: 61, data_type: f32}
  - {op: aten.add.Tensor, count: 16, data_type: f32}
  - {op: aten.cat.default, data_type: f32}
  - {op: aten.convolution.default, count: 63, data_type: f32}
  - {op: aten.max_pool2d_with_indices.default, data_type: f32}
  - {op: aten.mean.dim, data_type: f32}
  - {op: aten.relu.default, count: 57, data_type: f32}
  - {op: aten.upsample_bilinear2d.vec, count: 3, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 2, data_type: f32}
- key: 177bb87f-c14d-446f-b24a-4727dcc49260
  name: edsr
  tags: [executorch, et-schedule]
  format: pytorch
  fetch: false
  loader: {module: edsr, class: EdsrModel}
  op_dialect: edge
  ops:
  - {op: aten.add.Tensor, count: 17, data_type: f32}
  - {op: aten.convolution.default, count: 38, data_type: f32}
  - {op: aten.div.Tensor, data_type: f32}
  - {op: aten.mul.Tensor, count: 17, data_type: f32}
  - {op: aten.pixel_shuffle.default, data_type: f32}
  - {op: aten.relu.default, count: 16, data_type: f32}
  - {op: dim_order_ops._to_dim_order_copy.default, count: 2, data_type: i64}
- key: 7773b6a2-4d01-48cc-b002-3672cfe828f7
  name: emformer_transcribe
  aliases: [EmformerTranscribe]
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: emformer_rnnt, class: EmformerRnntTranscriberModel}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 20, data_type: f32}
  - {op: aten.add.Tensor, count: 40, data_type: f32}
  - {op: aten.addmm.default, count: 101, data_type: f32}
  - {op: aten.alias_copy.default, data_type: f32}
  - {op: aten.bmm.default, count: 40, data_type: f32}
  - {op: aten.cat.default, count: 100, data_type: f32}
  - {op: aten.div.Tensor_mode, data_type: i64}
  - {op: aten.full.default, count: 74, data_type: f32}
  - {op: aten.gelu.default, count: 20, data_type: f32}
  - {op: aten.mm.default, data_type: f32}
  - {op: aten.mul.Tensor, count: 20, data_type: f32}
  - {op: aten.native_layer_norm.default, count: 61, data_type: f32}
  - {op: aten.permute_copy.default, count: 204, data_type: f32}
  - {op: aten.scalar_tensor.default, count: 20, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 88, data_type: f32}
  - {op: aten.split_with_sizes_copy.default, count: 20, data_type: f32}
  - {op: aten.sub.Tensor, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 20, data_type: bool}
  - {op: aten.view_copy.default, count: 285, data_type: f32}
  - {op: aten.where.self, count: 20, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 140, data_type: f32}
  - {op: dim_order_ops._to_dim_order_copy.default, data_type: f32}
  - {op: dim_order_ops._to_dim_order_copy.default, data_type: i64}
- key: 251fd1b9-9199-4644-9522-435ab7481ed3
  name: emformer_predict
  aliases: [EmformerPredict]
  tags: [executorch, et-schedule, et-large-memory]
  format: pytorch
  fetch: false
  loader: {module: emformer_rnnt, class: EmformerRnntPredictorModel}
  op_dialect: edge
  ops:
  - {op: aten.add.Tensor, count: 768, data_type: f32}
  - {op: aten.addmm.default, data_type: f32}
  - {op: aten.cat.default, count: 3, data_type: f32}
  - {op: aten.embedding.default, data_type: f32}
  - {op: aten.full.default, count: 6, data_type: f32}
  - {op: aten.mm.default, count: 387, data_type: f32}
  - {op: aten.mul.Tensor, count: 1152, data_type: f32}
  - {op: aten.native_layer_norm.default, count: 770, data_type: f32}
  - {op: aten.permute_copy.default, count: 389, data_type: f32}
  - {op: aten.permute_copy.default, data_type: i64}
  - {op: aten.sigmoid.default, count: 1152, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 384, data_type: f32}
  - {op: aten.split_with_sizes_copy.default, count: 384, data_type: f32}
  - {op: aten.squeeze_copy.dims, count: 384, data_type: f32}
  - {op: aten.tanh.default, count: 768, data_type: f32}
  - {op: aten.view_copy.default, count: 11, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 3, data_type: f32}
- key: 77f34707-af12-4988-81cc-d83745796ea2
  name: emformer_join
  aliases: [EmformerJoin]
  tags: [executorch, et-push, et-large-memory]
  format: pytorch
  fetch: false
  loader: {module: emformer_rnnt, class: EmformerRnntJoinerModel}
  op_dialect: edge
  ops:
  - {op: aten.add.Tensor, data_type: f32}
  - {op: aten.addmm.default, data_type: f32}
  - {op: aten.permute_copy.default, data_type: f32}
  - {op: aten.relu.default, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 2, data_type: f32}
  - {op: aten.view_copy.default, count: 2, data_type: f32}
- key: 1769c8a4-4c2d-4dba-8e8d-6af498c9d8d1
  name: llama2
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: llama, class: Llama2Model}
  op_dialect: edge
  ops: &id001
  - {op: aten._softmax.default, data_type: f32}
  - {op: aten.add.Tensor, count: 8, data_type: f32}
  - {op: aten.any.dim, data_type: bool}
  - {op: aten.bmm.default, count: 2, data_type: f32}
  - {op: aten.cat.default, count: 2, data_type: f32}
  - {op: aten.embedding.default, data_type: f32}
  - {op: aten.eq.Scalar, data_type: f32}
  - {op: aten.expand_copy.default, count: 6, data_type: f32}
  - {op: aten.full_like.default, data_type: f32}
  - {op: aten.logical_not.default, count: 2, data_type: bool}
  - {op: aten.mean.dim, count: 3, data_type: f32}
  - {op: aten.mm.default, count: 8, data_type: f32}
  - {op: aten.mul.Scalar, count: 2, data_type: f32}
  - {op: aten.mul.Tensor, count: 19, data_type: f32}
  - {op: aten.permute_copy.default, count: 15, data_type: f32}
  - {op: aten.rsqrt.default, count: 3, data_type: f32}
  - {op: aten.scalar_tensor.default, count: 2, data_type: f32}
  - {op: aten.select_copy.int, data_type: f32}
  - {op: aten.sigmoid.default, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 2, data_type: bool}
  - {op: aten.slice_copy.Tensor, count: 6, data_type: f32}
  - {op: aten.squeeze_copy.dims, count: 4, data_type: f32}
  - {op: aten.sub.Tensor, count: 2, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 6, data_type: f32}
  - {op: aten.view_copy.default, count: 32, data_type: f32}
  - {op: aten.where.self, count: 2, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 3, data_type: f32}
- key: b0e6d9be-ac60-4cb8-bcb4-2f81c7298774
  name: llama
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: llama, class: Llama2Model}
  op_dialect: edge
  ops: *id001
- key: 4642af39-a67d-4576-928e-95208fc85181
  name: llama3_2_vision_encoder
  aliases: [Llama32VisionEncoder]
  tags: [executorch, et-push, et-unquantized, et-large-memory]
  format: pytorch
  fetch: false
  loader: {module: llama3_2_vision, class: FlamingoVisionEncoderModel}
  op_dialect: edge
  ops:
  - {op: aten._assert_scalar.default, count: 20}
  - {op: aten._local_scalar_dense.default, count: 6, data_type: i64}
  - {op: aten._softmax.default, count: 10, data_type: f32, dynamic: true}
  - {op: aten.add.Tensor, count: 24, data_type: f32, dynamic: true}
  - {op: aten.addmm.default, count: 21, data_type: f32, dynamic: true}
  - {op: aten.any.dim, count: 10, data_type: bool, dynamic: true}
  - {op: aten.arange.start_step, count: 6, data_type: i64}
  - {op: aten.bmm.default, count: 20, data_type: f32, dynamic: true}
  - {op: aten.cat.default, count: 3, data_type: f32, dynamic: true}
  - {op: aten.constant_pad_nd.default, count: 3, data_type: f32}
  - {op: aten.constant_pad_nd.default, count: 3, data_type: f32, dynamic: true}
  - {op: aten.convolution.default, data_type: f32, dynamic: true}
  - {op: aten.copy.default, count: 3, data_type: f32, dynamic: true}
  - {op: aten.eq.Scalar, count: 10, data_type: f32, dynamic: true}
  - {op: aten.eq.Scalar, count: 6, data_type: i64}
  - {op: aten.expand_copy.default, count: 47, data_type: f32, dynamic: true}
  - {op: aten.full_like.default, count: 10, data_type: f32, dynamic: true}
  - {op: aten.gelu.default, count: 10, data_type: f32, dynamic: true}
  - {op: aten.logical_not.default, count: 20, data_type: bool, dynamic: true}
  - {op: aten.mm.default, count: 40, data_type: f32, dynamic: true}
  - {op: aten.mul.Scalar, count: 20, data_type: f32, dynamic: true}
  - {op: aten.mul.Tensor, data_type: f32}
  - {op: aten.mul.Tensor, count: 11, data_type: f32, dynamic: true}
  - {op: aten.native_layer_norm.default, count: 22, data_type: f32, dynamic: true}
  - {op: aten.permute_copy.default, count: 61, data_type: f32}
  - {op: aten.permute_copy.default, count: 71, data_type: f32, dynamic: true}
  - {op: aten.select_copy.int, count: 15, data_type: f32, dynamic: true}
  - {op: aten.select_copy.int, count: 9, data_type: i64}
  - {op: aten.slice_copy.Tensor, count: 18, data_type: f32, dynamic: true}
  - {op: aten.slice_scatter.default, count: 6, data_type: f32, dynamic: true}
  - {op: aten.sub.Tensor, data_type: f32}
  - {op: aten.sym_size.int, data_type: f32, dynamic: true}
  - {op: aten.tanh.default, count: 12, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 9, data_type: f32, dynamic: true}
  - {op: aten.view_copy.default, count: 238, data_type: f32, dynamic: true}
  - {op: aten.view_copy.default, count: 7, data_type: i64}
  - {op: aten.where.self, count: 16, data_type: f32, dynamic: true}
  - {op: dim_order_ops._clone_dim_order.default, count: 13, data_type: f32, dynamic: true}
  - {op: dim_order_ops._to_dim_order_copy.default, data_type: i64}
  - {op: operator.add}
  - {op: operator.ge, count: 6}
  - {op: operator.gt, count: 4}
  - {op: operator.le, count: 6}
  - {op: operator.lt, count: 4}
  - {op: operator.mul, count: 4}
- key: 7012a8af-b18c-46f2-9c0c-c5a8d2541c7b
  name: lstm
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: lstm, class: LSTMModel}
  op_dialect: edge
  ops:
  - {op: aten.add.Tensor, count: 20, data_type: f32}
  - {op: aten.addmm.default, count: 20, data_type: f32}
  - {op: aten.cat.default, count: 4, data_type: f32}
  - {op: aten.mul.Tensor, count: 30, data_type: f32}
  - {op: aten.permute_copy.default, count: 20, data_type: f32}
  - {op: aten.select_copy.int, count: 14, data_type: f32}
  - {op: aten.sigmoid.default, count: 30, data_type: f32}
  - {op: aten.split_with_sizes_copy.default, count: 10, data_type: f32}
  - {op: aten.squeeze_copy.dims, count: 4, data_type: f32}
  - {op: aten.tanh.default, count: 20, data_type: f32}
  - {op: aten.view_copy.default, count: 8, data_type: f32}
- key: cbb56270-5619-4091-b87d-c926d4c4089c
  name: mobilebert
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: mobilebert, class: MobileBertModelExample}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 24, data_type: f32}
  - {op: aten.add.Tensor, count: 363, data_type: f32}
  - {op: aten.add.Tensor, data_type: i64}
  - {op: aten.addmm.default, count: 362, data_type: f32}
  - {op: aten.any.dim, count: 24, data_type: bool}
  - {op: aten.arange.start_step, data_type: i64}
  - {op: aten.bmm.default, count: 48, data_type: f32}
  - {op: aten.cat.default, data_type: f32}
  - {op: aten.constant_pad_nd.default, count: 2, data_type: f32}
  - {op: aten.embedding.default, count: 3, data_type: f32}
  - {op: aten.eq.Scalar, count: 24, data_type: f32}
  - {op: aten.expand_copy.default, data_type: bool}
  - {op: aten.expand_copy.default, count: 96, data_type: f32}
  - {op: aten.full.default, data_type: i64}
  - {op: aten.full_like.default, count: 24, data_type: f32}
  - {op: aten.ge.Scalar, data_type: i64}
  - {op: aten.logical_not.default, count: 48, data_type: bool}
  - {op: aten.mul.Scalar, count: 48, data_type: f32}
  - {op: aten.mul.Tensor, count: 193, data_type: f32}
  - {op: aten.permute_copy.default, count: 530, data_type: f32}
  - {op: aten.relu.default, count: 96, data_type: f32}
  - {op: aten.scalar_tensor.default, count: 48, data_type: f32}
  - {op: aten.select_copy.int, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 2, data_type: f32}
  - {op: aten.slice_copy.Tensor, data_type: i64}
  - {op: aten.tanh.default, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 3, data_type: i64}
  - {op: aten.view_copy.default, count: 986, data_type: f32}
  - {op: aten.where.self, count: 48, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 49, data_type: f32}
- key: 639e659e-f069-49dc-8404-28af5d5a321b
  name: mv2
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: mobilenet_v2, class: MV2Model}
  op_dialect: edge
  ops: &id002
  - {op: aten._native_batch_norm_legit_no_training.default, count: 52, data_type: f32}
  - {op: aten.add.Tensor, count: 10, data_type: f32}
  - {op: aten.addmm.default, data_type: f32}
  - {op: aten.convolution.default, count: 52, data_type: f32}
  - {op: aten.hardtanh.default, count: 35, data_type: f32}
  - {op: aten.mean.dim, data_type: f32}
  - {op: aten.permute_copy.default, data_type: f32}
  - {op: aten.view_copy.default, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, data_type: f32}
- key: 88408f8e-6ded-481d-81f2-377cae2be9a0
  name: mv2_untrained
  aliases: [Mv2Untrained]
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: mobilenet_v2, class: MV2UntrainedModel}
  op_dialect: edge
  ops: *id002
- key: b317beeb-a7c1-473d-a9c9-e27a4ed96041
  name: mv3
  tags: [executorch, et-pull-request]
  format: pytorch
  fetch: false
  loader: {module: mobilenet_v3, class: MV3Model}
  op_dialect: edge
  ops:
  - {op: aten._native_batch_norm_legit_no_training.default, count: 34, data_type: f32}
  - {op: aten.add.Tensor, count: 15, data_type: f32}
  - {op: aten.addmm.default, count: 2, data_type: f32}
  - {op: aten.clamp.default, count: 18, data_type: f32}
  - {op: aten.convolution.default, count: 52, data_type: f32}
  - {op: aten.div.Tensor, count: 9, data_type: f32}
  - {op: aten.hardswish.default, count: 19, data_type: f32}
  - {op: aten.mean.dim, count: 10, data_type: f32}
  - {op: aten.mul.Tensor, count: 9, data_type: f32}
  - {op: aten.permute_copy.default, count: 2, data_type: f32}
  - {op: aten.relu.default, count: 14, data_type: f32}
  - {op: aten.view_copy.default, data_type: f32}
  - {op: dim_order_ops._to_dim_order_copy.default, count: 18, data_type: i64}
- key: 74231190-d02b-4b90-b2b8-1cd1bf6e2fe2
  name: vit
  tags: [executorch, et-pull-request]
  format: pytorch
  fetch: false
  loader: {module: torchvision_vit, class: TorchVisionViTModel}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 12, data_type: f32}
  - {op: aten.add.Tensor, count: 25, data_type: f32}
  - {op: aten.addmm.default, count: 49, data_type: f32}
  - {op: aten.any.dim, count: 12, data_type: bool}
  - {op: aten.bmm.default, count: 24, data_type: f32}
  - {op: aten.cat.default, data_type: f32}
  - {op: aten.convolution.default, data_type: f32}
  - {op: aten.eq.Scalar, count: 12, data_type: f32}
  - {op: aten.expand_copy.default, count: 49, data_type: f32}
  - {op: aten.full_like.default, count: 12, data_type: f32}
  - {op: aten.gelu.default, count: 12, data_type: f32}
  - {op: aten.logical_not.default, count: 24, data_type: bool}
  - {op: aten.mul.Scalar, count: 24, data_type: f32}
  - {op: aten.native_layer_norm.default, count: 25, data_type: f32}
  - {op: aten.permute_copy.default, count: 170, data_type: f32}
  - {op: aten.select_copy.int, count: 37, data_type: f32}
  - {op: aten.squeeze_copy.dims, count: 12, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 12, data_type: f32}
  - {op: aten.view_copy.default, count: 253, data_type: f32}
  - {op: aten.where.self, count: 12, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 61, data_type: f32}
- key: 909802ae-9ba7-4bae-a755-4d36da804b78
  name: w2l
  tags: [executorch, et-push, et-large-memory]
  format: pytorch
  fetch: false
  loader: {module: wav2letter, class: Wav2LetterModel}
  op_dialect: edge
  ops:
  - {op: aten._log_softmax.default, data_type: f32}
  - {op: aten.convolution.default, count: 12, data_type: f32}
  - {op: aten.relu.default, count: 12, data_type: f32}
- key: 08675aeb-22eb-4aa6-9ed0-1231ac81ca86
  name: ic3
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: inception_v3, class: InceptionV3Model}
  op_dialect: edge
  ops:
  - {op: aten._native_batch_norm_legit_no_training.default, count: 94, data_type: f32}
  - {op: aten.add.Tensor, count: 3, data_type: f32}
  - {op: aten.addmm.default, data_type: f32}
  - {op: aten.avg_pool2d.default, count: 9, data_type: f32}
  - {op: aten.cat.default, count: 16, data_type: f32}
  - {op: aten.convolution.default, count: 94, data_type: f32}
  - {op: aten.max_pool2d_with_indices.default, count: 4, data_type: f32}
  - {op: aten.mean.dim, data_type: f32}
  - {op: aten.mul.Tensor, count: 3, data_type: f32}
  - {op: aten.permute_copy.default, data_type: f32}
  - {op: aten.relu.default, count: 94, data_type: f32}
  - {op: aten.select_copy.int, count: 3, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 3, data_type: f32}
  - {op: aten.view_copy.default, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, data_type: f32}
- key: 39b25cc1-6424-4f1c-b077-ffaadf08dc78
  name: ic4
  tags: [executorch, et-push, et-large-memory]
  format: pytorch
  fetch: false
  loader: {module: inception_v4, class: InceptionV4Model}
  op_dialect: edge
  ops:
  - {op: aten._native_batch_norm_legit_no_training.default, count: 149, data_type: f32}
  - {op: aten.addmm.default, data_type: f32}
  - {op: aten.avg_pool2d.default, count: 14, data_type: f32}
  - {op: aten.cat.default, count: 25, data_type: f32}
  - {op: aten.convolution.default, count: 149, data_type: f32}
  - {op: aten.max_pool2d_with_indices.default, count: 4, data_type: f32}
  - {op: aten.mean.dim, data_type: f32}
  - {op: aten.permute_copy.default, data_type: f32}
  - {op: aten.relu.default, count: 149, data_type: f32}
  - {op: aten.view_copy.default, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, data_type: f32}
- key: c517afd6-74f4-4470-aea0-d3e6f9684907
  name: resnet18
  tags: [executorch, et-push]
  format: pytorch
  fetch: false
  loader: {module: resnet, class: ResNet18Model}
  op_dialect: edge
  ops:
  - {op: aten._native_batch_norm_legit_no_training.default, count: 20, data_type: f32}
  - {op: aten.add.Tensor, count: 8, data_type: f32}
  - {op: aten.addmm.default, data_type: f32}
  - {op: aten.convolution.default, count: 20, data_type: f32}
  - {op: aten.max_pool2d_with_indices.default, data_type: f32}
  - {op: aten.mean.dim, data_type: f32}
  - {op: aten.permute_copy.default, data_type: f32}
  - {op: aten.relu.default, count: 17, data_type: f32}
  - {op: aten.view_copy.default, data_type: f32}
- key: 128fd37c-1b65-48ec-95c3-39fdc745d68a
  name: resnet50
  tags: [executorch, et-push, et-large-memory]
  format: pytorch
  fetch: false
  loader: {module: resnet, class: ResNet50Model}
  op_dialect: edge
  ops:
  - {op: aten._native_batch_norm_legit_no_training.default, count: 53, data_type: f32}
  - {op: aten.add.Tensor, count: 16, data_type: f32}
  - {op: aten.addmm.default, data_type: f32}
  - {op: aten.convolution.default, count: 53, data_type: f32}
  - {op: aten.max_pool2d_with_indices.default, data_type: f32}
  - {op: aten.mean.dim, data_type: f32}
  - {op: aten.permute_copy.default, data_type: f32}
  - {op: aten.relu.default, count: 49, data_type: f32}
  - {op: aten.view_copy.default, data_type: f32}
- key: e72443d8-437e-436a-a581-5bef3c366a44
  name: llava
  tags: [executorch, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: llava, class: LlavaModel}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 23, data_type: f32}
  - {op: aten.add.Tensor, count: 47, data_type: f32}
  - {op: aten.addmm.default, count: 140, data_type: f32}
  - {op: aten.any.dim, count: 23, data_type: bool}
  - {op: aten.bmm.default, count: 46, data_type: f32}
  - {op: aten.cat.default, data_type: f32}
  - {op: aten.constant_pad_nd.default, data_type: ui8, dynamic: true}
  - {op: aten.convolution.default, data_type: f32}
  - {op: aten.div.Tensor, data_type: f32}
  - {op: aten.embedding.default, data_type: f32}
  - {op: aten.eq.Scalar, count: 23, data_type: f32}
  - {op: aten.expand_copy.default, count: 93, data_type: f32}
  - {op: aten.full_like.default, count: 23, data_type: f32}
  - {op: aten.gelu.default, data_type: f32}
  - {op: aten.logical_not.default, count: 46, data_type: bool}
  - {op: aten.mul.Scalar, count: 46, data_type: f32}
  - {op: aten.mul.Tensor, count: 47, data_type: f32}
  - {op: aten.native_layer_norm.default, count: 47, data_type: f32}
  - {op: aten.permute_copy.default, count: 302, data_type: f32}
  - {op: aten.sigmoid.default, count: 23, data_type: f32}
  - {op: aten.slice_copy.Tensor, data_type: f32}
  - {op: aten.sub.Tensor, data_type: f32}
  - {op: aten.sym_size.int, count: 2, data_type: ui8, dynamic: true}
  - {op: aten.unsqueeze_copy.default, data_type: f32}
  - {op: aten.view_copy.default, count: 536, data_type: f32}
  - {op: aten.where.self, count: 23, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 25, data_type: f32}
  - {op: dim_order_ops._to_dim_order_copy.default, data_type: ui8}
  - {op: operator.floordiv, count: 2}
  - {op: operator.sub, count: 2}
- key: 5658ce4e-5ba3-4904-9370-c236f1eca1f8
  name: efficient_sam
  aliases: [EfficientSam]
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: efficient_sam, class: EfficientSAM}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 19, data_type: f32}
  - {op: aten.add.Tensor, count: 105, data_type: f32}
  - {op: aten.add.Tensor, count: 8, data_type: i64}
  - {op: aten.addmm.default, count: 92, data_type: f32}
  - {op: aten.alias_copy.default, count: 2, data_type: f32}
  - {op: aten.arange.start_step, count: 10, data_type: i64}
  - {op: aten.bmm.default, count: 42, data_type: f32}
  - {op: aten.cat.default, count: 15, data_type: f32}
  - {op: aten.clamp.default, count: 4, data_type: f32}
  - {op: aten.clamp.default, count: 64, data_type: i64}
  - {op: aten.constant_pad_nd.default, count: 2, data_type: f32}
  - {op: aten.convolution.default, count: 5, data_type: f32}
  - {op: aten.copy.default, count: 2, data_type: f32}
  - {op: aten.cos.default, count: 2, data_type: f32}
  - {op: aten.div.Tensor, count: 10, data_type: f32}
  - {op: aten.eq.Scalar, count: 4, data_type: f32}
  - {op: aten.eq.Scalar, count: 2, data_type: i64}
  - {op: aten.expand_copy.default, count: 88, data_type: f32}
  - {op: aten.floor.default, count: 4, data_type: f32}
  - {op: aten.full.default, count: 3, data_type: f32}
  - {op: aten.ge.Scalar, count: 2, data_type: f32}
  - {op: aten.gelu.default, count: 26, data_type: f32}
  - {op: aten.index.Tensor, count: 32, data_type: f32}
  - {op: aten.le.Scalar, count: 2, data_type: i64}
  - {op: aten.mean.dim, count: 6, data_type: f32}
  - {op: aten.mm.default, count: 4, data_type: f32}
  - {op: aten.mul.Tensor, count: 100, data_type: f32}
  - {op: aten.native_layer_norm.default, count: 33, data_type: f32}
  - {op: aten.permute_copy.default, count: 176, data_type: f32}
  - {op: aten.pow.Tensor_Scalar, count: 3, data_type: f32}
  - {op: aten.repeat.default, data_type: f32}
  - {op: aten.scalar_tensor.default, count: 4, data_type: f32}
  - {op: aten.select_copy.int, count: 49, data_type: f32}
  - {op: aten.sin.default, count: 2, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 20, data_type: f32}
  - {op: aten.sqrt.default, count: 3, data_type: f32}
  - {op: aten.squeeze_copy.dims, count: 16, data_type: f32}
  - {op: aten.sub.Tensor, count: 39, data_type: f32}
  - {op: aten.sub.Tensor, count: 6, data_type: i64}
  - {op: aten.unsqueeze_copy.default, count: 4, data_type: bool}
  - {op: aten.unsqueeze_copy.default, count: 24, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 4, data_type: i64}
  - {op: aten.view_copy.default, count: 369, data_type: f32}
  - {op: aten.view_copy.default, count: 2, data_type: i64}
  - {op: aten.where.self, count: 6, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 22, data_type: f32}
  - {op: dim_order_ops._to_dim_order_copy.default, count: 4, data_type: bool}
  - {op: dim_order_ops._to_dim_order_copy.default, count: 24, data_type: i64}
- key: 716b4ebc-1439-42a7-b158-22ebaf6f1a36
  name: qwen2_5_1_5b
  aliases: [Qwen25]
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: qwen2_5, class: Qwen2_5Model}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 28, data_type: f32}
  - {op: aten.add.Tensor, count: 197, data_type: f32}
  - {op: aten.addmm.default, count: 84, data_type: f32}
  - {op: aten.alias_copy.default, count: 56, data_type: f32}
  - {op: aten.any.dim, count: 28, data_type: bool}
  - {op: aten.bmm.default, count: 56, data_type: f32}
  - {op: aten.cat.default, count: 112, data_type: f32}
  - {op: aten.embedding.default, data_type: f32}
  - {op: aten.eq.Scalar, count: 28, data_type: f32}
  - {op: aten.expand_copy.default, count: 168, data_type: f32}
  - {op: aten.full_like.default, count: 28, data_type: f32}
  - {op: aten.logical_not.default, count: 56, data_type: bool}
  - {op: aten.mean.dim, count: 57, data_type: f32}
  - {op: aten.mm.default, count: 113, data_type: f32}
  - {op: aten.mul.Scalar, count: 56, data_type: f32}
  - {op: aten.mul.Tensor, count: 339, data_type: f32}
  - {op: aten.neg.default, count: 56, data_type: f32}
  - {op: aten.permute_copy.default, count: 393, data_type: f32}
  - {op: aten.rsqrt.default, count: 57, data_type: f32}
  - {op: aten.scalar_tensor.default, count: 56, data_type: f32}
  - {op: aten.select_copy.int, data_type: f32}
  - {op: aten.sigmoid.default, count: 28, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 56, data_type: bool}
  - {op: aten.slice_copy.Tensor, count: 114, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 112, data_type: f32}
  - {op: aten.view_copy.default, count: 728, data_type: f32}
  - {op: aten.where.self, count: 56, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 84, data_type: f32}
- key: ae30b3ef-6b4c-44a5-84d1-6ebf780b2d46
  name: phi_4_mini
  aliases: [Phi4Mini]
  tags: [executorch, et-push, et-unquantized, et-large-memory]
  format: pytorch
  fetch: false
  loader: {module: phi_4_mini, class: Phi4MiniModel}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 32, data_type: f32}
  - {op: aten.add.Tensor, count: 225, data_type: f32}
  - {op: aten.any.dim, count: 32, data_type: bool}
  - {op: aten.bmm.default, count: 64, data_type: f32}
  - {op: aten.cat.default, count: 128, data_type: f32}
  - {op: aten.embedding.default, data_type: f32}
  - {op: aten.eq.Scalar, count: 32, data_type: f32}
  - {op: aten.expand_copy.default, count: 192, data_type: f32}
  - {op: aten.full_like.default, count: 32, data_type: f32}
  - {op: aten.logical_not.default, count: 64, data_type: bool}
  - {op: aten.mean.dim, count: 65, data_type: f32}
  - {op: aten.mm.default, count: 225, data_type: f32}
  - {op: aten.mul.Scalar, count: 64, data_type: f32}
  - {op: aten.mul.Tensor, count: 387, data_type: f32}
  - {op: aten.neg.default, count: 64, data_type: f32}
  - {op: aten.permute_copy.default, count: 449, data_type: f32}
  - {op: aten.rsqrt.default, count: 65, data_type: f32}
  - {op: aten.scalar_tensor.default, count: 64, data_type: f32}
  - {op: aten.select_copy.int, data_type: f32}
  - {op: aten.sigmoid.default, count: 32, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 64, data_type: bool}
  - {op: aten.slice_copy.Tensor, count: 258, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 128, data_type: f32}
  - {op: aten.view_copy.default, count: 832, data_type: f32}
  - {op: aten.where.self, count: 64, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 96, data_type: f32}
- key: 5cfc3c76-01c3-4f3c-9a8a-2b4faaae6d21
  name: smollm2
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: smollm2, class: SmolLM2Model}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 30, data_type: f32}
  - {op: aten.add.Tensor, count: 211, data_type: f32}
  - {op: aten.any.dim, count: 30, data_type: bool}
  - {op: aten.bmm.default, count: 60, data_type: f32}
  - {op: aten.cat.default, count: 60, data_type: f32}
  - {op: aten.embedding.default, data_type: f32}
  - {op: aten.eq.Scalar, count: 30, data_type: f32}
  - {op: aten.expand_copy.default, count: 180, data_type: f32}
  - {op: aten.full_like.default, count: 30, data_type: f32}
  - {op: aten.logical_not.default, count: 60, data_type: bool}
  - {op: aten.mean.dim, count: 61, data_type: f32}
  - {op: aten.mm.default, count: 211, data_type: f32}
  - {op: aten.mul.Scalar, count: 60, data_type: f32}
  - {op: aten.mul.Tensor, count: 483, data_type: f32}
  - {op: aten.permute_copy.default, count: 421, data_type: f32}
  - {op: aten.rsqrt.default, count: 61, data_type: f32}
  - {op: aten.scalar_tensor.default, count: 60, data_type: f32}
  - {op: aten.select_copy.int, data_type: f32}
  - {op: aten.sigmoid.default, count: 30, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 60, data_type: bool}
  - {op: aten.slice_copy.Tensor, count: 122, data_type: f32}
  - {op: aten.squeeze_copy.dims, count: 120, data_type: f32}
  - {op: aten.sub.Tensor, count: 60, data_type: f32}
  - {op: aten.unsqueeze_copy.default, count: 180, data_type: f32}
  - {op: aten.view_copy.default, count: 960, data_type: f32}
  - {op: aten.where.self, count: 60, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 90, data_type: f32}
- key: d7a8c367-db84-4dbb-9577-26e38f4e0f4f
  name: deit_tiny
  aliases: [DeiTTiny]
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: deit_tiny, class: DeiTTinyModel}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, count: 12, data_type: f32}
  - {op: aten.add.Tensor, count: 25, data_type: f32}
  - {op: aten.addmm.default, count: 49, data_type: f32}
  - {op: aten.any.dim, count: 12, data_type: bool}
  - {op: aten.bmm.default, count: 24, data_type: f32}
  - {op: aten.cat.default, data_type: f32}
  - {op: aten.convolution.default, data_type: f32}
  - {op: aten.eq.Scalar, count: 12, data_type: f32}
  - {op: aten.expand_copy.default, count: 49, data_type: f32}
  - {op: aten.full_like.default, count: 12, data_type: f32}
  - {op: aten.gelu.default, count: 12, data_type: f32}
  - {op: aten.logical_not.default, count: 24, data_type: bool}
  - {op: aten.mul.Scalar, count: 24, data_type: f32}
  - {op: aten.native_layer_norm.default, count: 25, data_type: f32}
  - {op: aten.permute_copy.default, count: 110, data_type: f32}
  - {op: aten.select_copy.int, data_type: f32}
  - {op: aten.slice_copy.Tensor, count: 36, data_type: f32}
  - {op: aten.squeeze_copy.dims, count: 36, data_type: f32}
  - {op: aten.view_copy.default, count: 193, data_type: f32}
  - {op: aten.where.self, count: 12, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, count: 50, data_type: f32}
- key: c33a2939-b2fa-46d8-ba7a-a1078e76d025
  name: sdpa
  tags: [executorch, et-push, et-unquantized]
  format: pytorch
  fetch: false
  loader: {module: toy_model, class: SdpaModule}
  op_dialect: edge
  ops:
  - {op: aten._softmax.default, data_type: f32}
  - {op: aten.any.dim, data_type: bool}
  - {op: aten.bmm.default, count: 2, data_type: f32}
  - {op: aten.eq.Scalar, data_type: f32}
  - {op: aten.expand_copy.default, count: 4, data_type: f32}
  - {op: aten.full_like.default, data_type: f32}
  - {op: aten.logical_not.default, count: 2, data_type: bool}
  - {op: aten.mul.Scalar, count: 2, data_type: f32}
  - {op: aten.permute_copy.default, count: 2, data_type: bf16}
  - {op: aten.permute_copy.default, data_type: f32}
  - {op: aten.view_copy.default, count: 6, data_type: f32}
  - {op: aten.where.self, data_type: f32}
  - {op: dim_order_ops._clone_dim_order.default, data_type: bf16}
  - {op: dim_order_ops._to_dim_order_copy.default, count: 4, data_type: bf16}
