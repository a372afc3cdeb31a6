"""The matrix for a CI service: `packing` cuts it into `jobs`, and `services` writes them."""
