"""Files into the graph, vectors from the graph, links from the vectors."""
