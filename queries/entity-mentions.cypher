// Every mention of one entity, pronouns included, with its verse.
// `word` numbers the mention's first word in the verse, and is empty if it is not in the reference text.
// $entity (entity): an id or a name, such as p549 or Naomi
// $passage (passage, optional): only here
// $annotation (annotation = treebank): a loaded annotation, or an annotator
MATCH (e:Entity) WHERE e.annotation = $annotation
// An id or a whole name comes before a name behind a prefix: Judah is the man, and l:Judah the land.
WITH e, CASE WHEN lower(e.key) = lower($entity) THEN 1 WHEN lower(e.name) = lower($entity) THEN 2
  WHEN lower(e.name) ENDS WITH (':' + lower($entity)) THEN 3 END AS rank WHERE rank > 0
WITH rank, collect(e.id) AS named ORDER BY rank LIMIT 1
UNWIND named AS id
MATCH (e:Entity {id: id})<-[:REFERS_TO]-(m:Mention) WHERE m.start >= $passage.start AND m.start < $passage.stop
OPTIONAL MATCH (m)-[:SPANS]->(t:Token) WHERE t.position = m.start
OPTIONAL MATCH (v:Verse) WHERE v.id = m.verse
RETURN e.key AS entity, e.name AS name, m.verse AS verse, t.position % 1000 AS word, m.category AS category,
  CASE WHEN m.text = '' THEN m.form ELSE m.text END AS mention, t.text AS first_word, v.text AS context
ORDER BY m.start, m.letters_before, size(m.words) DESC, m.id
