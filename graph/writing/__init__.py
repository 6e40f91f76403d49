"""Records and vectors into the graph, by writing only what differs from what it holds."""
