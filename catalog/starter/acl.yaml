# Arm Compute Library's example programs, on example devices.
# Programs and their limits: Arm Limited (MIT).
version: 1
name: acl
include: ["builtin:acl"]

models:
  - <<: &program {format: acl-graph, fetch: false}
    key: 477ae917-42d7-46d8-b600-3bb86a7d24e6
    name: graph_mobilenet_v2
    entry: graph_mobilenet_v2
    tags: [acl-graph]
  - {key: 65a0010c-e485-4d76-ad6f-3a025b22e94e, name: graph_alexnet, entry: graph_alexnet, tags: [acl-graph, acl-float-only], <<: *program}
  - {key: 9c649cbf-45c1-4a2c-9337-24cee99829bf, name: graph_inception_resnet_v2, entry: graph_inception_resnet_v2, tags: [acl-graph, acl-float-only], <<: *program}
  - {key: 99324cea-29a0-40d1-b239-a82c24972c7d, name: graph_resnet12, entry: graph_resnet12, tags: [acl-graph, acl-float-only], <<: *program}
  - {key: de6a67d7-1a70-41d8-868e-ca7809cd08be, name: graph_resnet50, entry: graph_resnet50, tags: [acl-graph, acl-float-only], <<: *program}
  - {key: 9f33ece8-74c6-4242-81a3-8b6be2c0a261, name: graph_srcnn955, entry: graph_srcnn955, tags: [acl-graph, acl-float-only], <<: *program}

  # One 3x3 layer each.
  - {key: d61062a2-96e9-4e43-b0d5-1c77e02cba49, name: graph_convolution, entry: validate_graph_convolution, tags: [acl-layer], <<: *program}
  - {key: 15dedf3d-ae82-4689-9d68-ef6866a0d7c5, name: graph_depthwiseconvolution, entry: validate_graph_depthwiseconvolution, tags: [acl-layer], <<: *program}

compile_configs:
  - {key: d5566ba8-cbb5-47cb-8ad3-9dd1c33260d7-f32-nhwc, name: acl-neon-f32-nhwc, <<: &neon {tags: [acl-neon], backend: acl/neon, architectures: [armv8.0-a, armv8.2-a]}, options: {target: neon, data_type: f32, data_layout: nhwc}}
  - {key: d5566ba8-cbb5-47cb-8ad3-9dd1c33260d7-f32-nchw, name: acl-neon-f32-nchw, <<: *neon, options: {target: neon, data_type: f32, data_layout: nchw}}
  - {key: d5566ba8-cbb5-47cb-8ad3-9dd1c33260d7-f16-nhwc, name: acl-neon-f16-nhwc, <<: *neon, options: {target: neon, data_type: f16, data_layout: nhwc}}
  - {key: d5566ba8-cbb5-47cb-8ad3-9dd1c33260d7-f16-nchw, name: acl-neon-f16-nchw, <<: *neon, options: {target: neon, data_type: f16, data_layout: nchw}}
  - {key: d5566ba8-cbb5-47cb-8ad3-9dd1c33260d7-qasymm8-nhwc, name: acl-neon-qasymm8-nhwc, <<: *neon, options: {target: neon, data_type: qasymm8, data_layout: nhwc}}
  - {key: d5566ba8-cbb5-47cb-8ad3-9dd1c33260d7-qasymm8-nchw, name: acl-neon-qasymm8-nchw, <<: *neon, options: {target: neon, data_type: qasymm8, data_layout: nchw}}
  - {key: 4e993e60-81ed-4875-84f3-a63ac1b6d1bb-f32-nhwc, name: acl-cl-f32-nhwc, tags: [acl-cl], backend: acl/cl, options: {target: cl, data_type: f32, data_layout: nhwc}}
  - {key: 4e993e60-81ed-4875-84f3-a63ac1b6d1bb-f32-nchw, name: acl-cl-f32-nchw, tags: [acl-cl], backend: acl/cl, options: {target: cl, data_type: f32, data_layout: nchw}}
  - {key: 4e993e60-81ed-4875-84f3-a63ac1b6d1bb-f16-nhwc, name: acl-cl-f16-nhwc, tags: [acl-cl], backend: acl/cl, options: {target: cl, data_type: f16, data_layout: nhwc}}
  - {key: 4e993e60-81ed-4875-84f3-a63ac1b6d1bb-f16-nchw, name: acl-cl-f16-nchw, tags: [acl-cl], backend: acl/cl, options: {target: cl, data_type: f16, data_layout: nchw}}
  - {key: 4e993e60-81ed-4875-84f3-a63ac1b6d1bb-qasymm8-nhwc, name: acl-cl-qasymm8-nhwc, tags: [acl-cl], backend: acl/cl, options: {target: cl, data_type: qasymm8, data_layout: nhwc}}
  - {key: 4e993e60-81ed-4875-84f3-a63ac1b6d1bb-qasymm8-nchw, name: acl-cl-qasymm8-nchw, tags: [acl-cl], backend: acl/cl, options: {target: cl, data_type: qasymm8, data_layout: nchw}}

execution_configs:
  - {key: fe42577e-efd7-434b-9976-3d825358ca9f-1, name: acl-1-thread, backends: &acl [acl/neon, acl/cl, acl/gc], options: {threads: 1}}
  - {key: fe42577e-efd7-434b-9976-3d825358ca9f-4, name: acl-4-threads, backends: [acl/neon], options: {threads: 4}}

  - {key: c8856ca1-b458-436e-a9d7-765d67f1cc60-default, name: acl-convolution-default, tags: [acl-convolution], backends: *acl, options: {convolution_method: default}}
  - {key: c8856ca1-b458-436e-a9d7-765d67f1cc60-direct, name: acl-convolution-direct, tags: [acl-convolution], backends: *acl, options: {convolution_method: direct}}
  - {key: c8856ca1-b458-436e-a9d7-765d67f1cc60-gemm, name: acl-convolution-gemm, tags: [acl-convolution], backends: *acl, options: {convolution_method: gemm}}
  - {key: c8856ca1-b458-436e-a9d7-765d67f1cc60-winograd, name: acl-convolution-winograd, tags: [acl-convolution], backends: *acl, options: {convolution_method: winograd}}

  - {key: 932a0f74-29d3-4a55-90e9-db0034362c0a-default, name: acl-depthwise-default, tags: [acl-depthwise], backends: *acl, options: {depthwise_convolution_method: default}}
  - {key: 932a0f74-29d3-4a55-90e9-db0034362c0a-gemv, name: acl-depthwise-gemv, tags: [acl-depthwise], backends: *acl, options: {depthwise_convolution_method: gemv}}
  - {key: 932a0f74-29d3-4a55-90e9-db0034362c0a-optimized3x3, name: acl-depthwise-optimized3x3, tags: [acl-depthwise], backends: *acl, options: {depthwise_convolution_method: optimized3x3}}

devices:
  - {key: e2e777c3-d3b8-478f-b086-3bb68ced50c2, name: acl-armv8.0-cpu, tags: [acl], kind: cpu, architecture: armv8.0-a, os: linux, backends: [acl/neon]}
  - {key: d6682868-a8e8-4de3-b4c2-500648283105, name: acl-armv8.2-cpu, tags: [acl], kind: cpu, architecture: armv8.2-a, os: linux, backends: [acl/neon]}
  - {key: 224dcac4-ccaf-4398-b90a-b95c135bf3e0, name: acl-mali-gpu, tags: [acl], kind: gpu, os: linux, backends: [acl/cl, acl/gc]}

suites:
  - name: acl-graphs
    description: Whole networks, in every data type and layout that they accept.
    blocks:
      - models: ["tag:acl-graph"]
        compile_configs: ["tag:acl-neon", "tag:acl-cl"]
        execution_configs: [acl-1-thread, acl-4-threads]
        devices: ["tag:acl"]
  - name: acl-neon-convolution
    description: 3 data types, 2 layouts and 4 methods, of which the library accepts 12.
    blocks:
      - models: [graph_convolution]
        compile_configs: ["tag:acl-neon"]
        execution_configs: ["tag:acl-convolution"]
        devices: [acl-armv8.0-cpu]
  - name: acl-neon-depthwise
    description: 3 data types, 2 layouts and 3 methods, less those in f16.
    blocks:
      - models: [graph_depthwiseconvolution]
        compile_configs: ["tag:acl-neon"]
        execution_configs: ["tag:acl-depthwise"]
        devices: [acl-armv8.0-cpu]

rules:
  - name: acl-f16-needs-armv8.2
    match: {backends: [acl/neon], architectures: [armv8.0-a], options: {data_type: [f16]}}
    skip: true
    reason: NEON computes in f16 from Armv8.2 on.
  - name: acl-quantized-convolution-needs-gemm
    match:
      backends: [acl/neon]
      options: {data_type: [qasymm8], convolution_method: [direct, winograd]}
    skip: true
    reason: NEON's direct and Winograd convolutions refuse qasymm8 (release 20.08).
  - name: acl-float-only-graphs
    match: {models: ["tag:acl-float-only"], options: {data_type: [qasymm8]}}
    skip: true
    reason: The program refuses qasymm8 (sources of 2018 and 2019; this varies by release).
