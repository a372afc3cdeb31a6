"""The matrix summed up for people: as tables of cells, by suite, and by block."""
