// The readings in some books that change words, each with the number of witnesses that have it in their text.
MATCH (:Witness)-[a:ATTESTS]->(r:Reading)
WHERE r.book IN $books AND a.place = 'text'
  AND NOT r.kind IN ['verse-order', 'erasure', 'insertion', 'note', 'unresolved']
RETURN r.start, r.stop, r.text, count(*)
