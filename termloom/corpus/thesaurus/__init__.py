"""The distributional thesaurus: from a text to the neighbours of each of its words."""
