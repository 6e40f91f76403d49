"""What a field's own text shows: which words are used alike, and which are its terms.

text          files to tokens and lemmas
thesaurus     tokens to each word's neighbours, in memory
extraction    tokens to candidate terms
stored        a thesaurus in the graph, which `lookup`, `evaluation` and `join` read
"""
