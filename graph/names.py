"""Every label, edge type and property name of docs/schema.md.

A name's first use is a commit of its own, which `graph.commits` would take for a stranger's. So
they are all made with the schema.
"""

LABELS = """
Concept Corpus CorpusPart Decision Document General Lexicon List Ontology Run Schema Sense
Speciality SpecialityTerm Suggestion Term Termloom
"""
TYPES = """
ANTONYM_OF BROADER CORPUS_NEIGHBOUR CORRESPONDS_TO EVOKES HAS_SENSE LABEL_OF LINKED_TO OPPOSITE_OF
OVERRULED RELATED REPLACED_BY SYNONYM_OF
"""
PROPERTIES = """
a alternatives angle appeared at axes axis b batch because build categories checksum command
confidence content context corpus corrects definition deprecated digest domain emerged examples
file format frequency from_word given heading id inferred key kind label language learned line
links merged method moved name notation note note_kinds note_languages notes offset ontology origin
other outside_broader outside_related outside_replaced_by parameters part pos position proposal
question rank reason relation replaces role run schemes score scores sense_sources senses source
space speciality state stated status subjects text title to_word translations unfinished uri
vanished vector verdict version was weight weights withdrawn within
"""
