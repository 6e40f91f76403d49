"""Records to learned vectors and links. Nothing here talks to Neo4j."""

from termloom.model.quick_start import defer_unused_numpy

defer_unused_numpy()
