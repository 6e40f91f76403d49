"""`match`: the concept that a term names, if any."""
