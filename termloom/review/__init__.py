"""The editor's worklist, and the taking of decisions on it."""
