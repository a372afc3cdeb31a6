"""One reader for each format of model file. None runs or unpickles anything."""
