"""The terms that links may join: what each says, what it means, and how the lexicon knows it."""
