"""Where suggestions come from. Each module finds some kinds; the worklist ranks them all."""
