// An annotation's mentions in some books, between two positions, each with its entity.
MATCH (m:Mention)-[:REFERS_TO]->(e:Entity)
WHERE m.book IN $books AND m.annotation = $annotation AND m.start >= $start AND m.start < $stop
RETURN e.key, e.type, e.name, m.sentence, m.words, m.head, m.form, m.category, m.attributes,
  m.fit, m.tokens, m.letters_before, m.letters_after, m.text
