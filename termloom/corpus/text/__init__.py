"""Files to tokens, and tokens to the lemmas of their language."""
