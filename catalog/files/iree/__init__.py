"""IREE's benchmark exports: `document` reads one as a catalog file, `objects` spells entries."""
