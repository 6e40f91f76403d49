"""A thesaurus's concepts and names, ready to be compared with any text."""
