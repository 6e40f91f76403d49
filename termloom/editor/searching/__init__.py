"""`search`: the indexed documents that are nearest a theme."""
