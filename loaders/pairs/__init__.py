"""Tables of pairs: correspondences, opposites, and words to score."""
