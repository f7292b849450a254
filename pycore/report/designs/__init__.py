"""The write-up of a study with a reference, occasions, groups or clusters. A plain table never imports it."""
