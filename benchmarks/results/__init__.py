"""Results under their runs' IDs: recording them, reading them back, and comparing commits."""
