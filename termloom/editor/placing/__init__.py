"""`place`: the parent and the category of a new concept."""
