// The mentions whose words are not in the reference text, or are only like its words.
// $passage (passage, optional): only here
// $annotation (annotation, optional): only this loaded annotation or annotator
MATCH (m:Mention)-[:REFERS_TO]->(e:Entity)
WHERE m.fit IN ['unmapped', 'similar'] AND ($annotation = '' OR m.annotation = $annotation)
  AND m.start >= $passage.start AND m.start < $passage.stop
RETURN m.annotation AS annotation, m.verse AS verse, e.key AS entity, e.name AS name, m.fit AS fit,
  m.form AS treebank, m.text AS reference
ORDER BY m.start, m.id
