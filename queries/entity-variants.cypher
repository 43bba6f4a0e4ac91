// The variants that fall inside the mentions of one entity, a row for each witness that is cited.
// A variant counts if it changes or omits the mention's own letters, so a prefix added to a word is no variant of its
// suffix. Words added to, repeated in or transposed with a name or a phrase count too.
// $entity (entity): an id or a name, such as p1 or God
// $witness (witness, optional): only this one
// $category (any|name|pronoun|phrase = any): only mentions of this kind
// $passage (passage, optional): only here
// $annotation (annotation = treebank): a loaded annotation, or an annotator
MATCH (e:Entity) WHERE e.annotation = $annotation
// An id or a whole name comes before a name behind a prefix: Judah is the man, and l:Judah the land.
WITH e, CASE WHEN lower(e.key) = lower($entity) THEN 1 WHEN lower(e.name) = lower($entity) THEN 2
  WHEN lower(e.name) ENDS WITH (':' + lower($entity)) THEN 3 END AS rank WHERE rank > 0
WITH rank, collect(e.id) AS named ORDER BY rank LIMIT 1
UNWIND named AS id
MATCH (e:Entity {id: id})<-[:REFERS_TO]-(m:Mention) WHERE m.start >= $passage.start AND m.start < $passage.stop
  AND ($category = 'any' OR m.category = $category)
MATCH (m)-[s:SPANS]->(t:Token)<-[:COVERS]-(:Lemma)-[:HAS_READING]->(r:Reading)
WHERE r.start <= t.position AND t.position < r.stop AND r.kind IN $kinds AND r.kind <> 'verse-order'
// What the reading must hold if it leaves these letters alone. Among several words, only a whole word can be told.
WITH e, m, r, CASE WHEN r.stop - r.start > 1 THEN ' ' + t.text + ' '
  ELSE (CASE WHEN s.from_start THEN ' ' ELSE '' END) + s.letters + (CASE WHEN s.to_end THEN ' ' ELSE '' END) END AS intact
WHERE NOT ((' ' + r.text + ' ') CONTAINS intact)
  OR (m.category <> 'pronoun' AND r.kind IN ['addition', 'repetition', 'transposition'])
WITH DISTINCT e, m, r
OPTIONAL MATCH (t:Testimony) WHERE t.verse_id = r.verse_id AND t.start = r.start AND t.stop = r.stop AND t.text = r.text
  AND t.evidence = 'doubtful'
UNWIND coalesce(t.witnesses, ['']) AS siglum
WITH e, m, r, collect(siglum) AS doubted
MATCH (r)<-[a:ATTESTS]-(w:Witness)
// Ladybug would read every citation if this condition stood in the MATCH.
WITH * WHERE $witness = w.id OR ($witness = '' AND NOT w.id IN $left_out)
RETURN w.id AS witness, e.key AS entity, m.verse AS verse, m.text AS mention, m.category AS category, r.replaces AS lemma,
  r.text AS reading, r.kind AS kind, a.hand AS hand,
  CASE WHEN a.certainty = 'doubtful' OR r.suspect OR (a.place = 'text' AND w.id IN doubted) THEN 'doubtful'
    ELSE 'certain' END AS certainty, a.place AS place
ORDER BY w.sort_key, m.start, m.id, r.id, hand, certainty, place
