# The models of ../iree.yaml. Keys, names and tags: the IREE Authors (Apache-2.0 with LLVM exceptions).
version: 1
name: iree
include: ["builtin:iree"]

models:
  # TensorFlow Lite
  - key: c36c63b0-220a-4d78-8ade-c45ce47d89d3
    name: DeepLabV3_fp32
    aliases: [MODEL_DEEPLABV3_FP32]
    tags: [fp32]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/deeplabv3.tflite
    entry: main
    inputs: [1x257x257x3xf32]
  - key: 4a6f545e-1b4e-41a5-9236-792aa578184b
    name: EfficientNet_int8
    aliases: [MODEL_EFFICIENTNET_INT8]
    tags: [int8]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/efficientnet_lite0_int8_2.tflite
    entry: main
    inputs: [1x224x224x3xui8]
  - key: 73a0402e-271b-4aa8-a6a5-ac05839ca569
    name: MobileBertSquad_fp16
    aliases: [MODEL_MOBILEBERT_FP16]
    tags: [fp16]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/mobilebertsquad.tflite
    entry: main
    inputs: [1x384xi32, 1x384xi32, 1x384xi32]
  - key: cc69d69f-6d1f-4a1a-a31e-e021888d0d28
    name: MobileBertSquad_fp32
    aliases: [MODEL_MOBILEBERT_FP32]
    tags: [fp32]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/mobilebert-baseline-tf2-float.tflite
    entry: main
    inputs: [1x384xi32, 1x384xi32, 1x384xi32]
  - key: e3997104-a3d2-46b4-9fbf-39069906d123
    name: MobileBertSquad_int8
    aliases: [MODEL_MOBILEBERT_INT8]
    tags: [int8]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/mobilebert-baseline-tf2-quant.tflite
    entry: main
    inputs: [1x384xi32, 1x384xi32, 1x384xi32]
  - key: 78eab9e5-9ff1-4769-9b55-933c81cc9a0f
    name: MobileNetV1_fp32
    aliases: [MODEL_MOBILENET_V1]
    tags: [fp32, imagenet]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/mobilenet_v1_224_1.0_float.tflite
    entry: main
    inputs: [1x224x224x3xf32]
  - key: 7d45f8e5-bb5e-48d0-928d-8f125104578f
    name: MobileNetV2_fp32
    aliases: [MODEL_MOBILENET_V2]
    tags: [fp32, imagenet]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/mobilenet_v2_1.0_224.tflite
    entry: main
    inputs: [1x224x224x3xf32]
  - key: 3dd5a95e-92a9-4486-9062-9a33224f28db
    name: MobileNetV2_int8
    aliases: [MODEL_MOBILENET_V2_INT8]
    tags: [int8, imagenet]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/mobilenet_v2_1.0_224_quantized.tflite
    entry: main
    inputs: [1x224x224x3xui8]
  - key: 58855e40-eba9-4a71-b878-6b35e3460244
    name: MobileNetV3Small_fp32
    aliases: [MODEL_MOBILENET_V3SMALL]
    tags: [fp32, imagenet]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/MobileNetV3SmallStaticBatch.tflite
    entry: main
    inputs: [1x224x224x3xf32]
  - key: 0e466f69-91d6-4e50-b62b-a82b6213a231
    name: MobileSSD_fp32
    aliases: [MODEL_MOBILESSD_FP32]
    tags: [fp32]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/mobile_ssd_v2_float_coco.tflite
    entry: main
    inputs: [1x320x320x3xf32]
  - key: bc1338be-e3df-44fd-82e4-40ba9560a073
    name: PersonDetect_int8
    aliases: [MODEL_PERSON_DETECT_INT8]
    tags: [int8]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/person_detect.tflite
    entry: main
    inputs: [1x96x96x1xi8]
  - key: 5afc3014-d29d-4e88-a840-fbaf678acf2b
    name: PoseNet_fp32
    aliases: [MODEL_POSENET_FP32]
    tags: [fp32]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/posenet.tflite
    entry: main
    inputs: [1x353x257x3xf32]
  - key: 227cf5aa-5e5c-411b-8c7d-ecc83e6128dd
    name: Vit_int8
    aliases: [MODEL_VIT_INT8_TFL]
    tags: [int8, vision-transformer]
    format: tflite
    source: https://storage.googleapis.com/iree-model-artifacts/tflite/tflite_models_1698315913/VIT_CLASSIFICATION_INT8_TFLITE_3X224X224XINT8/model_int8.tflite
    entry: main
    inputs: [1x3x224x224xi8]

  # TensorFlow
  - key: 39d157ad-f0ec-4a76-963b-d783beaed60f
    name: BertForMaskedLMTF
    aliases: [MODEL_BERT_FOR_MASKED_LM_FP32_SEQLEN512_TF]
    tags: [fp32, seqlen512, tensorflow]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/manual/BertForMaskedLMTF_2023-05-07.timestamp_1683504734j.mlirbc
    entry: forward
    inputs: [1x512xi32, 1x512xi32]
  - key: 8871f602-571c-4eb8-b94d-554cc8ceec5a
    name: BertLargeTF
    aliases: [MODEL_BERT_LARGE_TF_FP32_SEQLEN384]
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/manual/BertLargeTF_2023-05-07.timestamp_1683504734j.mlirbc
    entry: serving_default
    inputs: [1x384xi32, 1x384xi32, 1x384xi32]
  - key: ebe7897f-5613-435b-a330-3cb967704e5e
    name: EfficientNetV2STF
    aliases: [MODEL_EFFICIENTNET_V2_S_FP32_TF]
    tags: [fp32, cnn, tensorflow]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/manual/EfficientNetV2STF_2023-05-07.timestamp_1683504734j.mlirbc
    entry: forward
    inputs: [1x384x384x3xf32]
  - key: 3f7398e6-bdb6-41ac-886e-0b3f17da603c
    name: GPT2_117M_TF_1X1XI32
    tags: [fp32, tensorflow, gpt2, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-shared-files/tf_gpt2/static_input_seqlen1/stablehlo.mlir
    entry: forward
    inputs: [1x1xi32, 12x2x1x12x4x64xf32]
  - key: 52af9a47-e92c-4fbb-bdbf-6e1ee1a97e3a
    name: GPT2_117M_TF_1X4XI32
    tags: [fp32, tensorflow, gpt2, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-shared-files/tf_gpt2/static_input_seqlen5/stablehlo.mlir
    entry: forward
    inputs: [1x4xi32, 1x4xi32]
  - key: ecf5c970-ee97-49f0-a4ed-df1f34e9d493
    name: MiniLML12H384Uncased
    aliases: [MODEL_MINILM_L12_H384_UNCASED_INT32_SEQLEN128]
    tags: [int32, seqlen128]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/manual/MiniLML12H384Uncased_2023-05-07.timestamp_1683504734j.mlirbc
    entry: predict
    inputs: [1x128xi32, 1x128xi32, 1x128xi32]

  # TensorFlow, one variant per batch size
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-1
    name: BertLargeTFBatch1
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH1/stablehlo.mlirbc
    entry: forward
    inputs: [1x384xi32, 1x384xi32]
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-32
    name: BertLargeTFBatch32
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-32]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH32/stablehlo.mlirbc
    entry: forward
    inputs: [32x384xi32, 32x384xi32]
  - key: 5f3de3b3-fd00-4582-a97e-b70ff5edab07-batch-64
    name: BertLargeTFBatch64
    tags: [fp32, seqlen384, tensorflow, bert-variant, batch-64]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/BERT_LARGE_FP32_TF_384XI32_BATCH64/stablehlo.mlirbc
    entry: forward
    inputs: [64x384xi32, 64x384xi32]
  - key: 9a5a8b8c-6e7a-4b51-bb4f-84e738957238-batch-1
    name: Resnet50TFBatch1
    tags: [fp32, cnn, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/RESNET50_FP32_TF_224X224X3XF32_BATCH1/stablehlo.mlirbc
    entry: forward
    inputs: [1x3x224x224xf32]
  - key: 9a5a8b8c-6e7a-4b51-bb4f-84e738957238-batch-64
    name: Resnet50TFBatch64
    tags: [fp32, cnn, batch-64]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/RESNET50_FP32_TF_224X224X3XF32_BATCH64/stablehlo.mlirbc
    entry: forward
    inputs: [64x3x224x224xf32]
  - key: 9a5a8b8c-6e7a-4b51-bb4f-84e738957238-batch-128
    name: Resnet50TFBatch128
    tags: [fp32, cnn, batch-128]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/RESNET50_FP32_TF_224X224X3XF32_BATCH128/stablehlo.mlirbc
    entry: forward
    inputs: [128x3x224x224xf32]
  - key: 587e595d-2adf-4e41-9617-43178a133725-batch-1
    name: T5LargeTFBatch1
    tags: [fp32, seqlen512, tensorflow, batch-1]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/T5_LARGE_FP32_TF_512XI32_BATCH1/stablehlo.mlirbc
    entry: forward
    inputs: [1x512xi32, 1x512xi32]
  - key: 587e595d-2adf-4e41-9617-43178a133725-batch-16
    name: T5LargeTFBatch16
    tags: [fp32, seqlen512, tensorflow, batch-16]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/T5_LARGE_FP32_TF_512XI32_BATCH16/stablehlo.mlirbc
    entry: forward
    inputs: [16x512xi32, 16x512xi32]
  - key: 587e595d-2adf-4e41-9617-43178a133725-batch-32
    name: T5LargeTFBatch32
    tags: [fp32, seqlen512, tensorflow, batch-32]
    format: stablehlo_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/tensorflow/tf_models_2.15.0.dev20230817_1692333975j/T5_LARGE_FP32_TF_512XI32_BATCH32/stablehlo.mlirbc
    entry: forward
    inputs: [32x512xi32, 32x512xi32]

  # PyTorch
  - key: d532c6f9-0670-4441-ad1c-73dd9bab920a
    name: Falcon7bGptqPT
    aliases: [MODEL_FALCON7B_1X100XI64_GPTQ_TORCH]
    tags: [gptq, transformer]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/manual/falcon_7b_gptq_linalg_1702432230.mlirbc
    entry: forward
    inputs: [1x100xi64]
  - key: 2fca8c51-3182-4a48-b605-b092b48b38ee
    name: Falcon7bInt4GptqPT
    aliases: [MODEL_FALCON7B_INT4_1X100XI64_GPTQ_TORCH]
    tags: [gptq, transformer, int4]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/pytorch/manual/falcon_7b_gptq_linalg_int4_1702863828.mlirbc
    entry: forward
    inputs: [1x100xi64]

  # Microbenchmarks
  - key: 9b81a2f5-bab2-4f6f-b8b5-13cc4b3e9413
    name: matmul_123x2561x2561_f32t_f32t_f32t_tile_config_default
    tags: [fp32, ubench, matmul]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230612_1686563210/matmul_123x2561x2561_f32t_f32t_f32t_tile_config_default.mlirbc
    entry: matmul_123x2561x2561_f32t_f32t_f32t_tile_config_default
    inputs: [123x2561xf32, 2561x2561xf32, 123x2561xf32]
  - key: 699fd533-02a9-49f0-bf26-1902d8dbb5af
    name: matmul_128x256x8192_f16t_tile_config_default
    aliases: [MICRO_MATMUL_128X256X8192_FP16_MLIR]
    tags: [fp16, ubench, matmul, splitk]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230410_1681181224/matmul_128x256x8192_f16t_f16t_f16t_tile_config_default.mlirbc
    entry: matmul_128x256x8192_f16t_f16t_f16t_tile_config_default
    inputs: [128x8192xf16, 8192x256xf16]
  - key: a6c2b812-0a71-45e7-9ea5-f3d8529213ef
    name: matmul_128x256x8192_f32t_tile_config_default
    aliases: [MICRO_MATMUL_128X256X8192_FP32_MLIR]
    tags: [fp32, ubench, matmul, splitk]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230410_1681181224/matmul_128x256x8192_f32t_f32t_f32t_tile_config_default.mlirbc
    entry: matmul_128x256x8192_f32t_f32t_f32t_tile_config_default
    inputs: [128x8192xf32, 8192x256xf32]
  - key: 81cebaaf-e23d-4a32-89dc-9fc7adc37a8f
    name: matmul_2560x2560x2560_f16t_tile_config_default
    aliases: [MICRO_MATMUL_2560X2560X2560_FP16_MLIR]
    tags: [fp16, ubench, matmul]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230410_1681181224/matmul_2560x2560x2560_f16t_f16t_f16t_tile_config_default.mlirbc
    entry: matmul_2560x2560x2560_f16t_f16t_f16t_tile_config_default
    inputs: [2560x2560xf16, 2560x2560xf16]
  - key: 579b77ea-76bd-4eb3-bd85-067c25a89eff
    name: matmul_2560x2560x2560_f32t_tile_config_default
    aliases: [MICRO_MATMUL_2560X2560X2560_FP32_MLIR]
    tags: [fp32, ubench, matmul]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230410_1681181224/matmul_2560x2560x2560_f32t_f32t_f32t_tile_config_default.mlirbc
    entry: matmul_2560x2560x2560_f32t_f32t_f32t_tile_config_default
    inputs: [2560x2560xf32, 2560x2560xf32]
  - key: 0a3d952b-41ca-43d2-9ec3-ccb8dde20ce3
    name: matmul_2562x2561x2561_f32t_f32t_f32t_tile_config_default
    tags: [fp32, ubench, matmul]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230525_1685058259/matmul_2562x2561x2561_f32t_f32t_f32t_tile_config_default.mlirbc
    entry: matmul_2562x2561x2561_f32t_f32t_f32t_tile_config_default
    inputs: [2562x2561xf32, 2561x2561xf32, 2562x2561xf32]
  - key: 8d6be288-9b88-41bd-bc5a-5644df0481bb
    name: matmul_2562x2564x2562_f32t_f32t_f32t_tile_config_default
    tags: [fp32, ubench, matmul]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230525_1685058259/matmul_2562x2564x2562_f32t_f32t_f32t_tile_config_default.mlirbc
    entry: matmul_2562x2564x2562_f32t_f32t_f32t_tile_config_default
    inputs: [2562x2562xf32, 2562x2564xf32, 2562x2564xf32]
  - key: 4e75ff72-f807-49f6-b740-febca1794334
    name: matmul_2564x2564x2564_f32t_f32t_f32t_tile_config_default
    tags: [fp32, ubench, matmul]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230525_1685058259/matmul_2564x2564x2564_f32t_f32t_f32t_tile_config_default.mlirbc
    entry: matmul_2564x2564x2564_f32t_f32t_f32t_tile_config_default
    inputs: [2564x2564xf32, 2564x2564xf32, 2564x2564xf32]
  - key: 50a7aece-73f9-47f4-a93a-4a1178f45407
    name: matmul_3456x1024x2048_f16t_tile_config_default
    aliases: [MICRO_MATMUL_3456X1024X2048_FP16_MLIR]
    tags: [fp16, ubench, matmul]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230410_1681181224/matmul_3456x1024x2048_f16t_f16t_f16t_tile_config_default.mlirbc
    entry: matmul_3456x1024x2048_f16t_f16t_f16t_tile_config_default
    inputs: [3456x2048xf16, 2048x1024xf16]
  - key: a55afe1c-9410-47a6-b417-04b0d75ee5f4
    name: matmul_3456x1024x2048_f32t_tile_config_default
    aliases: [MICRO_MATMUL_3456X1024X2048_FP32_MLIR]
    tags: [fp32, ubench, matmul]
    format: linalg_mlir
    source: https://storage.googleapis.com/iree-model-artifacts/microbenchmarks/matmul/20230410_1681181224/matmul_3456x1024x2048_f32t_f32t_f32t_tile_config_default.mlirbc
    entry: matmul_3456x1024x2048_f32t_f32t_f32t_tile_config_default
    inputs: [3456x2048xf32, 2048x1024xf32]

import_configs:
  - key: 16280d67-7ce0-4807-ab4b-0cb3c771d206
    name: tflite
    aliases: [IREE_MODEL_IMPORT_TFLITE_DEFAULT]
    format: tflite
    options: {dialect: tosa, tool: iree-import-tflite}
  - key: 8b2df698-f3ba-4207-8696-6c909776eac4
    name: stablehlo
    aliases: [IREE_MODEL_IMPORT_STABLEHLO_MLIR_DEFAULT]
    format: stablehlo_mlir
    options: {dialect: stablehlo}
  - key: 8afc4561-e84d-4a91-af55-2b1917465fcc
    name: linalg
    aliases: [IREE_MODEL_IMPORT_LINALG_MLIR_DEFAULT]
    format: linalg_mlir
    options: {dialect: none}
