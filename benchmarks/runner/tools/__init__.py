"""Scripts that toolchains name as `${TOOLS_DIR}/…`, run by the toolchain's own Python."""
