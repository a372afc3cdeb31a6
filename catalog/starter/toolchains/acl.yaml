# Arm Compute Library's graph examples: its name tables as typed options, and its three targets.
# Names: Arm Limited (MIT). A term prints as the library's enumerator.
version: 1
name: builtin:acl

terms:
  - {vocabulary: format, name: acl-graph, description: A graph that is built into its own program.}
  - {vocabulary: device_kind, name: cpu}
  - {vocabulary: device_kind, name: gpu}
  - {vocabulary: architecture, name: armv8.0-a}
  - {vocabulary: architecture, name: armv8.2-a}

  - {vocabulary: data_type, name: f16, printed_as: F16}
  - {vocabulary: data_type, name: f32, printed_as: F32}
  - {vocabulary: data_type, name: qasymm8, printed_as: QASYMM8}

  - {vocabulary: data_layout, name: nhwc, printed_as: NHWC}
  - {vocabulary: data_layout, name: nchw, printed_as: NCHW}

  - {vocabulary: target, name: neon, printed_as: NEON}
  - {vocabulary: target, name: cl, printed_as: CL}
  - {vocabulary: target, name: gc, printed_as: GC}

  - {vocabulary: convolution_method, name: default, printed_as: Default}
  - {vocabulary: convolution_method, name: direct, printed_as: Direct}
  - {vocabulary: convolution_method, name: gemm, printed_as: GEMM}
  - {vocabulary: convolution_method, name: winograd, printed_as: Winograd}

  - {vocabulary: depthwise_convolution_method, name: default, printed_as: Default}
  - {vocabulary: depthwise_convolution_method, name: gemv, printed_as: GEMV}
  - {vocabulary: depthwise_convolution_method, name: optimized3x3, printed_as: Optimized3x3}

toolchains:
  - name: acl
    description: Arm Compute Library. A model's entry is the program that holds its graph.
    typed_options:
      data_type: data_type
      data_layout: data_layout
      target: target
      convolution_method: convolution_method
      depthwise_convolution_method: depthwise_convolution_method
    run:
      - ${model.entry}
      - --target=${backend.options.target}
      - --type=${compile.options.data_type?}
      - --layout=${compile.options.data_layout?}
      - --threads=${execution.options.threads?}
      # The two validation programs take their methods through the same flag.
      - --convolution_method=${execution.options.convolution_method?}
      - --convolution_method=${execution.options.depthwise_convolution_method?}
      - ${compile.flags}
      - ${execution.flags}
      - ${extra_flags}

# Each sets the typed option `target`, so a config that gives another is refused.
backends:
  - {toolchain: acl, name: neon, printed_as: NEON, formats: [acl-graph], device_kinds: [cpu], options: {target: neon}}
  - {toolchain: acl, name: cl, printed_as: CL, formats: [acl-graph], device_kinds: [gpu], options: {target: cl}}
  - {toolchain: acl, name: gc, printed_as: GC, formats: [acl-graph], device_kinds: [gpu], preference: 1, options: {target: gc}}
