# What IREE had defined in January 2024 but ran nowhere, and the rest of its 91 published keys.
# Keys, names, tags and flags: the IREE Authors (Apache-2.0 with LLVM exceptions).
#
# No export holds these entries. They have an origin of their own so that `--prune` with an IREE
# export leaves them alone. A reserved entry is the stem of variants, or a key that nothing used.
version: 1
name: iree-unscheduled
include: ["builtin:iree"]

models:
  # JAX
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch1
    name: BERT_LARGE_JAX_384XI32_BATCH1
    tags: [fp32, seqlen384, jax, bert-variant, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH1/stablehlo.mlirbc
    entry: main
    inputs: [1x384xi32, 1x384xi32]
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch16
    name: BERT_LARGE_JAX_384XI32_BATCH16
    tags: [fp32, seqlen384, jax, bert-variant, batch-16]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH16/stablehlo.mlirbc
    entry: main
    inputs: [16x384xi32, 16x384xi32]
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch24
    name: BERT_LARGE_JAX_384XI32_BATCH24
    tags: [fp32, seqlen384, jax, bert-variant, batch-24]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH24/stablehlo.mlirbc
    entry: main
    inputs: [24x384xi32, 24x384xi32]
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch32
    name: BERT_LARGE_JAX_384XI32_BATCH32
    tags: [fp32, seqlen384, jax, bert-variant, batch-32]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH32/stablehlo.mlirbc
    entry: main
    inputs: [32x384xi32, 32x384xi32]
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch48
    name: BERT_LARGE_JAX_384XI32_BATCH48
    tags: [fp32, seqlen384, jax, bert-variant, batch-48]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH48/stablehlo.mlirbc
    entry: main
    inputs: [48x384xi32, 48x384xi32]
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch64
    name: BERT_LARGE_JAX_384XI32_BATCH64
    tags: [fp32, seqlen384, jax, bert-variant, batch-64]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH64/stablehlo.mlirbc
    entry: main
    inputs: [64x384xi32, 64x384xi32]
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch512
    name: BERT_LARGE_JAX_384XI32_BATCH512
    tags: [fp32, seqlen384, jax, bert-variant, batch-512]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH512/stablehlo.mlirbc
    entry: main
    inputs: [512x384xi32, 512x384xi32]
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch1024
    name: BERT_LARGE_JAX_384XI32_BATCH1024
    tags: [fp32, seqlen384, jax, bert-variant, batch-1024]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH1024/stablehlo.mlirbc
    entry: main
    inputs: [1024x384xi32, 1024x384xi32]
  - key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32-batch1280
    name: BERT_LARGE_JAX_384XI32_BATCH1280
    tags: [fp32, seqlen384, jax, bert-variant, batch-1280]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/BERT_LARGE_FP32_JAX_384XI32_BATCH1280/stablehlo.mlirbc
    entry: main
    inputs: [1280x384xi32, 1280x384xi32]
  - key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32-JAX-3x224x224xf32-batch1
    name: RESNET50_FP32_JAX_3X224X224XF32_BATCH1
    tags: [fp32, cnn, resnet, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/RESNET50_FP32_JAX_3X224X224XF32_BATCH1/stablehlo.mlirbc
    entry: main
    inputs: [1x3x224x224xf32]
  - key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32-JAX-3x224x224xf32-batch8
    name: RESNET50_FP32_JAX_3X224X224XF32_BATCH8
    tags: [fp32, cnn, resnet, batch-8]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/RESNET50_FP32_JAX_3X224X224XF32_BATCH8/stablehlo.mlirbc
    entry: main
    inputs: [8x3x224x224xf32]
  - key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32-JAX-3x224x224xf32-batch64
    name: RESNET50_FP32_JAX_3X224X224XF32_BATCH64
    tags: [fp32, cnn, resnet, batch-64]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/RESNET50_FP32_JAX_3X224X224XF32_BATCH64/stablehlo.mlirbc
    entry: main
    inputs: [64x3x224x224xf32]
  - key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32-JAX-3x224x224xf32-batch128
    name: RESNET50_FP32_JAX_3X224X224XF32_BATCH128
    tags: [fp32, cnn, resnet, batch-128]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/RESNET50_FP32_JAX_3X224X224XF32_BATCH128/stablehlo.mlirbc
    entry: main
    inputs: [128x3x224x224xf32]
  - key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32-JAX-3x224x224xf32-batch256
    name: RESNET50_FP32_JAX_3X224X224XF32_BATCH256
    tags: [fp32, cnn, resnet, batch-256]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/RESNET50_FP32_JAX_3X224X224XF32_BATCH256/stablehlo.mlirbc
    entry: main
    inputs: [256x3x224x224xf32]
  - key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32-JAX-3x224x224xf32-batch2048
    name: RESNET50_FP32_JAX_3X224X224XF32_BATCH2048
    tags: [fp32, cnn, resnet, batch-2048]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/RESNET50_FP32_JAX_3X224X224XF32_BATCH2048/stablehlo.mlirbc
    entry: main
    inputs: [2048x3x224x224xf32]
  - key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX-512xi32-batch1
    name: T5_LARGE_FP32_JAX_512XI32_BATCH1
    tags: [fp32, transformer-encoder, transformer-decoder, t5, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/T5_LARGE_FP32_JAX_512XI32_BATCH1/stablehlo.mlirbc
    entry: main
    inputs: [1x512xi32, 1x512xi32]
  - key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX-512xi32-batch16
    name: T5_LARGE_FP32_JAX_512XI32_BATCH16
    tags: [fp32, transformer-encoder, transformer-decoder, t5, batch-16]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/T5_LARGE_FP32_JAX_512XI32_BATCH16/stablehlo.mlirbc
    entry: main
    inputs: [16x512xi32, 16x512xi32]
  - key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX-512xi32-batch24
    name: T5_LARGE_FP32_JAX_512XI32_BATCH24
    tags: [fp32, transformer-encoder, transformer-decoder, t5, batch-24]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/T5_LARGE_FP32_JAX_512XI32_BATCH24/stablehlo.mlirbc
    entry: main
    inputs: [24x512xi32, 24x512xi32]
  - key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX-512xi32-batch32
    name: T5_LARGE_FP32_JAX_512XI32_BATCH32
    tags: [fp32, transformer-encoder, transformer-decoder, t5, batch-32]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/T5_LARGE_FP32_JAX_512XI32_BATCH32/stablehlo.mlirbc
    entry: main
    inputs: [32x512xi32, 32x512xi32]
  - key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX-512xi32-batch48
    name: T5_LARGE_FP32_JAX_512XI32_BATCH48
    tags: [fp32, transformer-encoder, transformer-decoder, t5, batch-48]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/T5_LARGE_FP32_JAX_512XI32_BATCH48/stablehlo.mlirbc
    entry: main
    inputs: [48x512xi32, 48x512xi32]
  - key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX-512xi32-batch64
    name: T5_LARGE_FP32_JAX_512XI32_BATCH64
    tags: [fp32, transformer-encoder, transformer-decoder, t5, batch-64]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/T5_LARGE_FP32_JAX_512XI32_BATCH64/stablehlo.mlirbc
    entry: main
    inputs: [64x512xi32, 64x512xi32]
  - key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX-512xi32-batch512
    name: T5_LARGE_FP32_JAX_512XI32_BATCH512
    tags: [fp32, transformer-encoder, transformer-decoder, t5, batch-512]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/jax/jax_models_0.4.14_1691969180j/T5_LARGE_FP32_JAX_512XI32_BATCH512/stablehlo.mlirbc
    entry: main
    inputs: [512x512xi32, 512x512xi32]

  # PyTorch
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-1
    name: BertLargePTBatch1
    tags: [fp32, transformer, seqlen384, batch-1]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH1/linalg.mlirbc
    entry: forward
    inputs: [1x384xi64, 1x384xi64]
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-16
    name: BertLargePTBatch16
    tags: [fp32, transformer, seqlen384, batch-16]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH16/linalg.mlirbc
    entry: forward
    inputs: [16x384xi64, 16x384xi64]
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-24
    name: BertLargePTBatch24
    tags: [fp32, transformer, seqlen384, batch-24]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH24/linalg.mlirbc
    entry: forward
    inputs: [24x384xi64, 24x384xi64]
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-32
    name: BertLargePTBatch32
    tags: [fp32, transformer, seqlen384, batch-32]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH32/linalg.mlirbc
    entry: forward
    inputs: [32x384xi64, 32x384xi64]
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-48
    name: BertLargePTBatch48
    tags: [fp32, transformer, seqlen384, batch-48]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH48/linalg.mlirbc
    entry: forward
    inputs: [48x384xi64, 48x384xi64]
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-64
    name: BertLargePTBatch64
    tags: [fp32, transformer, seqlen384, batch-64]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH64/linalg.mlirbc
    entry: forward
    inputs: [64x384xi64, 64x384xi64]
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-512
    name: BertLargePTBatch512
    tags: [fp32, transformer, seqlen384, batch-512]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH512/linalg.mlirbc
    entry: forward
    inputs: [512x384xi64, 512x384xi64]
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-1024
    name: BertLargePTBatch1024
    tags: [fp32, transformer, seqlen384, batch-1024]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH1024/linalg.mlirbc
    entry: forward
    inputs: [1024x384xi64, 1024x384xi64]
  - key: cbc5e400-7c93-4844-aca8-bce8f1bf9948-batch-1280
    name: BertLargePTBatch1280
    tags: [fp32, transformer, seqlen384, batch-1280]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/pt_models_20231010.987_1696982151/BERT_LARGE_FP32_PT_384XI32_BATCH1280/linalg.mlirbc
    entry: forward
    inputs: [1280x384xi64, 1280x384xi64]
  - key: 9a9515c7-cb68-4c34-b1d2-0e8c0a3620b8
    name: ClipTextSeqLen64PT
    aliases: [MODEL_CLIP_TEXT_SEQLEN64_FP32_TORCH]
    tags: [fp32, seqlen64]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/torch_models_20230307.103_1678163233/SD_CLIP_TEXT_MODEL_SEQLEN64/linalg.mlir
    entry: forward
    inputs: [1x77xi64, 1x77xi64]
  - key: 68caa96e-b8bb-48a2-bb08-a3044981a370
    name: EfficientNetB7PT
    aliases: [MODEL_EFFICIENTNET_B7_FP32_TORCH]
    tags: [fp32, cnn, depthwise-conv]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/torch_models_20230321.784_1679461251/EFFICIENTNET_B7/batch_1/linalg.mlir
    entry: forward
    inputs: [1x3x600x600xf32]
  - key: 271ea7a0-68e7-45b6-91f4-f39d5ce9e29c
    name: EfficientNetV2Sfp16PT
    aliases: [MODEL_EFFICIENTNET_V2_S_FP16_TORCH]
    tags: [fp16, cnn, depthwise-conv]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/torch_models_20230522.846_1684831160/EFFICIENTNET_V2_S_FP16/batch_1/linalg.mlir
    entry: forward
    inputs: [1x3x384x384xf16]
  - key: cc474102-7d2f-4ec1-92ae-84e83ba0f390
    name: EfficientNetV2SPT
    aliases: [MODEL_EFFICIENTNET_V2_S_FP32_TORCH]
    tags: [fp32, cnn, depthwise-conv]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/torch_models_20230321.784_1679461251/EFFICIENTNET_V2_S/batch_1/linalg.mlir
    entry: forward
    inputs: [1x3x384x384xf32]
  - key: 340553d1-e6fe-41b6-b2c7-687c74ccec56
    name: Unet2dPT
    aliases: [MODEL_UNET_2D_FP32_TORCH]
    tags: [fp32]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/torch_models_20230307.103_1678163233/SD_UNET_MODEL/linalg.mlir
    entry: forward
    inputs: [1x4x64x64xf32, 1x77x768xf32]

  # TensorFlow
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-16
    name: BertLargeTFBatch16
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-16]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH16/stablehlo.mlirbc
    entry: forward
    inputs: [16x384xi32, 16x384xi32]
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-24
    name: BertLargeTFBatch24
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-24]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH24/stablehlo.mlirbc
    entry: forward
    inputs: [24x384xi32, 24x384xi32]
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-48
    name: BertLargeTFBatch48
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-48]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH48/stablehlo.mlirbc
    entry: forward
    inputs: [48x384xi32, 48x384xi32]
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-512
    name: BertLargeTFBatch512
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-512]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH512/stablehlo.mlirbc
    entry: forward
    inputs: [512x384xi32, 512x384xi32]
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-1024
    name: BertLargeTFBatch1024
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-1024]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH1024/stablehlo.mlirbc
    entry: forward
    inputs: [1024x384xi32, 1024x384xi32]
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-1280
    name: BertLargeTFBatch1280
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-1280]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH1280/stablehlo.mlirbc
    entry: forward
    inputs: [1280x384xi32, 1280x384xi32]
  - key: 9a5a8b8c-6e7a-4b51-bb4f-84e738957238-batch-8
    name: Resnet50TFBatch8
    tags: [fp32, cnn, batch-8]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/RESNET50_FP32_TF_224X224X3XF32_BATCH8/stablehlo.mlirbc
    entry: forward
    inputs: [8x3x224x224xf32]
  - key: 9a5a8b8c-6e7a-4b51-bb4f-84e738957238-batch-256
    name: Resnet50TFBatch256
    tags: [fp32, cnn, batch-256]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/RESNET50_FP32_TF_224X224X3XF32_BATCH256/stablehlo.mlirbc
    entry: forward
    inputs: [256x3x224x224xf32]
  - key: 9a5a8b8c-6e7a-4b51-bb4f-84e738957238-batch-2048
    name: Resnet50TFBatch2048
    tags: [fp32, cnn, batch-2048]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/RESNET50_FP32_TF_224X224X3XF32_BATCH2048/stablehlo.mlirbc
    entry: forward
    inputs: [2048x3x224x224xf32]
  - key: 587e595d-2adf-4e41-9617-43178a133725-batch-24
    name: T5LargeTFBatch24
    tags: [fp32, seqlen512, tensorflow, batch-24]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/T5_LARGE_FP32_TF_512XI32_BATCH24/stablehlo.mlirbc
    entry: forward
    inputs: [24x512xi32, 24x512xi32]
  - key: 587e595d-2adf-4e41-9617-43178a133725-batch-48
    name: T5LargeTFBatch48
    tags: [fp32, seqlen512, tensorflow, batch-48]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/T5_LARGE_FP32_TF_512XI32_BATCH48/stablehlo.mlirbc
    entry: forward
    inputs: [48x512xi32, 48x512xi32]
  - key: 587e595d-2adf-4e41-9617-43178a133725-batch-64
    name: T5LargeTFBatch64
    tags: [fp32, seqlen512, tensorflow, batch-64]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/T5_LARGE_FP32_TF_512XI32_BATCH64/stablehlo.mlirbc
    entry: forward
    inputs: [64x512xi32, 64x512xi32]
  - key: 587e595d-2adf-4e41-9617-43178a133725-batch-512
    name: T5LargeTFBatch512
    tags: [fp32, seqlen512, tensorflow, batch-512]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/T5_LARGE_FP32_TF_512XI32_BATCH512/stablehlo.mlirbc
    entry: forward
    inputs: [512x512xi32, 512x512xi32]

  - {name: MODEL_RESNET50_3X224X224_FP32_TF, key: 9a5a8b8c-6e7a-4b51-bb4f-84e738957238, reserved: true}
  - {name: MODEL_BERT_LARGE_384_FP32_TF, key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07, reserved: true}
  - {name: MODEL_T5_LARGE_512_FP32_TF, key: 587e595d-2adf-4e41-9617-43178a133725, reserved: true}
  - {name: MODEL_BERT_LARGE_384_FP32_TORCH, key: cbc5e400-7c93-4844-aca8-bce8f1bf9948, reserved: true}
  - {name: MODEL_BERT_LARGE_384_FP16_TORCH, key: c1be9a9d-64c3-4d88-8551-89a8b4f305ba, reserved: true}
  - {name: MODEL_RESNET50_3X224X224_FP32_TORCH, key: fd05da43-5e37-4fa0-88f8-3ceec1682345, reserved: true}
  - {name: MODEL_RESNET50_3X224X224_FP16_TORCH, key: 5e779dd2-f115-4a1c-9aab-87b7ae4a568d, reserved: true}
  - {name: MODEL_RESNET50, key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50, reserved: true}
  - {name: MODEL_RESNET50_FP32, key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32, reserved: true}
  - {name: MODEL_RESNET50_FP32_JAX, key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32-JAX, reserved: true}
  - {name: MODEL_RESNET50_FP32_JAX_3X224X224XF32, key: aff75509-4420-40a8-844e-dbfc48494fe6-MODEL_RESNET50-fp32-JAX-3x224x224xf32, reserved: true}
  - {name: MODEL_BERT_LARGE, key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE, reserved: true}
  - {name: MODEL_BERT_LARGE_FP32, key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32, reserved: true}
  - {name: MODEL_BERT_LARGE_FP32_JAX, key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX, reserved: true}
  - {name: MODEL_BERT_LARGE_FP32_JAX_384XI32, key: 47cb0d3a-5eb7-41c7-9d7c-97aae7023ecf-MODEL_BERT_LARGE-fp32-JAX-384xi32, reserved: true}
  - {name: MODEL_T5_LARGE, key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE, reserved: true}
  - {name: MODEL_T5_LARGE_FP32, key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32, reserved: true}
  - {name: MODEL_T5_LARGE_FP32_JAX, key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX, reserved: true}
  - {name: MODEL_T5_LARGE_FP32_JAX_512XI32, key: 173c7180-bad4-4b91-8423-4beeb13d2b0a-MODEL_T5_LARGE-fp32-JAX-512xi32, reserved: true}

compile_configs:
  - key: 70b823ca-2807-4531-8c00-e02af7d70466
    name: "[qualcomm-adreno-vulkan_android31-vulkan_spirv][experimental-flags,fuse-padding,repeated-kernel]"
    aliases: [IREE_COMPILE_CONFIG_ANDROID_QUALCOMM_ADRENO_FUSE_PADDING_REPEATED_KERNEL]
    tags: [experimental-flags, fuse-padding, repeated-kernel]
    backend: iree/vulkan-spirv
    architectures: [qualcomm-adreno]
    options:
      target_architecture: QUALCOMM_ADRENO
      target_abi: VULKAN_ANDROID31
      target_flags: [--iree-vulkan-target-triple=adreno-unknown-android31]
    flags:
      - --iree-flow-enable-fuse-padding-into-linalg-consumer-ops
      - --iree-hal-benchmark-dispatch-repeat-count=16

  - key: da0ea6e6-719b-43ee-bfec-72eb3b1173bf
    name: "[nvidia-pascal-vulkan_linux-vulkan_spirv][experimental-flags,simt]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_VULKAN_SD_SIMT]
    tags: [experimental-flags, simt]
    backend: iree/vulkan-spirv
    architectures: [nvidia-pascal]
    options:
      target_architecture: NVIDIA_PASCAL
      target_abi: VULKAN_LINUX
      target_flags: [--iree-vulkan-target-triple=pascal-unknown-linux]
    flags:
      - --iree-stream-resource-index-bits=64
      - --iree-vm-target-index-bits=64
      - --iree-preprocessing-pass-pipeline=builtin.module(func.func(iree-flow-detach-elementwise-from-named-ops,iree-preprocessing-convert-conv2d-to-img2col,iree-flow-convert-1x1-filter-conv2d-to-matmul,iree-preprocessing-pad-linalg-ops{pad-size=32}))

  - key: 97790694-4f0f-4d83-bc52-d74e019c1df9
    name: "[nvidia-ampere-vulkan_linux-vulkan_spirv][experimental-flags,tensorcore]"
    aliases: [IREE_COMPILE_CONFIG_LINUX_VULKAN_SD_TENSORCORE]
    tags: [experimental-flags, tensorcore]
    backend: iree/vulkan-spirv
    architectures: [nvidia-ampere]
    options:
      target_architecture: NVIDIA_AMPERE
      target_abi: VULKAN_LINUX
      target_flags: [--iree-vulkan-target-triple=ampere-unknown-linux]
    flags:
      - --iree-stream-resource-index-bits=64
      - --iree-vm-target-index-bits=64
      - --iree-preprocessing-pass-pipeline=builtin.module(func.func(iree-flow-detach-elementwise-from-named-ops,iree-preprocessing-convert-conv2d-to-img2col,iree-flow-convert-1x1-filter-conv2d-to-matmul,iree-preprocessing-pad-linalg-ops{pad-size=32}))

execution_configs:
  # IREE gave this config the name of the one for batches of 32.
  - key: b10737a8-5da4-4052-9b7a-5b07f21e02d0
    name: "vulkan(none)[full-inference,experimental-flags,batch-size-16]"
    aliases: [IREE_MODULE_EXECUTION_CONFIG_VULKAN_BATCH_SIZE_16]
    tags: [full-inference, experimental-flags]
    backends: [iree/vulkan-spirv]
    options: {device: vulkan, loader: NONE}
    flags: [--device_allocator=caching, --batch_size=16]

  - {name: IREE_MODULE_EXECUTION_CONFIG_LOCAL_TASK_BASE, key: c7c4a15e-b20c-4898-bb4a-864f34ff34b2, reserved: true}
  - {name: IREE_MODULE_EXECUTION_CONFIG_SYS_SCHED_LOCAL_TASK_BASE, key: 0dfb6b03-bd15-45a9-b82a-345c03f1fea6, reserved: true}
  - {name: IREE_MODULE_EXECUTION_CONFIG_CUDA_BATCH_SIZE_100, key: ce15c338-b1d1-4ee3-b876-22d3cc5a831d, reserved: true}
  - {name: IREE_MODULE_EXECUTION_CONFIG_VMVX_LOCAL_TASK_BASE, key: 953183e2-1e84-4a51-a43c-9b869bdc2218, reserved: true}
  - {name: IREE_MODULE_EXECUTION_CONFIG_VMVX_SYS_SCHED_LOCAL_TASK_BASE, key: a1a9795e-2fc5-4d95-abc0-b0fb41b07557, reserved: true}

devices:
  - key: 0f624778-dc50-43eb-8060-7f4aea9634e1-all-core
    name: "pixel-6-pro[all-cores]"
    tags: [all-cores]
    kind: cpu
    architecture: armv8.2-a-generic
    os: android
    machine: pixel-6-pro
    options: {host_architecture: armv8.2-a}

  - {name: DEVICE_SPEC_MOBILE_PIXEL_4, key: fc901efc-ddf8-44c0-b009-8eecb8286521, reserved: true}
  - {name: DEVICE_SPEC_MOBILE_PIXEL_6_PRO, key: 0f624778-dc50-43eb-8060-7f4aea9634e1, reserved: true}
  - {name: DEVICE_SPEC_MOBILE_MOTO_EDGE_X30, key: dae12e6a-4169-419d-adc9-4f63a2ff1997, reserved: true}
  - {name: DEVICE_SPEC_MOBILE_SM_G980F, key: 0247f709-a300-4d12-b986-bdb0c15c2653, reserved: true}
