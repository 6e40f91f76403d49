// The speciality terms that have most meanings, and so are most easily misread.
// $space: a speciality's name; empty for all (default "")
// $language: the terms' language (default "en")
// $top: how many rows to give (default 20)

MATCH (concept:Termloom:Speciality) WHERE $space IN ["", concept.ontology]
MATCH (t)-[:LABEL_OF]->(concept) WHERE t.language IN [$language, "und"]
WITH t, collect(DISTINCT concept) AS named
// Only the terms that name most concepts can come first, so only their senses are counted.
WITH size(named) AS names, collect({t: t, named: named}) AS terms ORDER BY names DESC
CALL (terms) {
  UNWIND terms AS term
  WITH term.t AS t, term.named AS named
  WITH t, named, COUNT {
    (t)-[:HAS_SENSE]->(sense:Termloom) WHERE sense.space = "G" AND sense.definition <> ""
  } AS dictionary_senses
  WHERE size(named) > 1 OR dictionary_senses > 1
  RETURN t.text AS term, named, dictionary_senses ORDER BY dictionary_senses DESC, term
}
WITH * LIMIT $top
RETURN term, COLLECT { UNWIND named AS concept RETURN concept.label ORDER BY concept.label } AS concepts,
       dictionary_senses
ORDER BY size(concepts) DESC, dictionary_senses DESC, term
