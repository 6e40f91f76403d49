"""An editor's questions: which concept a term names, where one belongs, what a text is about.

    matching, placing     `match` and `place`
    indexing, searching   `index` and `search`
    audit                 the misplaced concepts, duplicates and mappings of `suggest`

Each has its `evidence` on a shortlist of concepts, and a `workflow` for its command. They rest on:

    ranking               shortlists, and the small networks that weigh the evidence
    labels                a thesaurus's names as vectors of several kinds
    encoder               the sentence encoder
"""
