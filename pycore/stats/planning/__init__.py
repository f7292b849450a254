"""How wide the default interval will be in a study that is yet to be done. See docs/planning.md."""
