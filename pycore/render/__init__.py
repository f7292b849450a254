"""The document tree in each output format. This is the only place that escapes."""
