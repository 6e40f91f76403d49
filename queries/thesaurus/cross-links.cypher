// Links that cut across the tree, first those whose concepts lie furthest apart in it.
// Siblings are 2 steps apart. With no number, the concepts have no ancestor in common.
// $space: a speciality's name; empty for all (default "")
// $top: how many rows to give (default 20)

MATCH (a)-[link:SYNONYM_OF|ANTONYM_OF]->(b) WHERE $space IN ["", link.space]
WITH a, link, b,
  COLLECT { MATCH (a)-[:LABEL_OF]->(c:Termloom:Speciality {ontology: link.space}) RETURN c } AS xs,
  COLLECT { MATCH (b)-[:LABEL_OF]->(c:Termloom:Speciality {ontology: link.space}) RETURN c } AS ys
WHERE none(x IN xs WHERE x IN ys)
UNWIND xs AS x
UNWIND ys AS y
CALL (x, y) {
  WITH COLLECT { MATCH up = (x)-[:BROADER*0..10]->(above) RETURN {above: above, steps: length(up)} } AS ways
  MATCH up = (y)-[:BROADER*0..10]->(above)
  UNWIND [way IN ways WHERE way.above = above] AS way
  RETURN min(way.steps + length(up)) AS steps
}
WITH * WHERE coalesce(steps, 2) >= 2
RETURN DISTINCT a.text AS a, type(link) AS link, b.text AS b, round(link.score, 2) AS score, steps,
       x.label AS concept_a, y.label AS concept_b, link.reason AS reason
ORDER BY steps DESC, score DESC, a, b
LIMIT $top
