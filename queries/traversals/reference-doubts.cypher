// The words where Kennicott's text is not the reference text, with the readings of the entry that shows it, if any.
MATCH (p:Problem)
WHERE p.trouble = 'reference' AND p.book IN $books
OPTIONAL MATCH (p)<-[:HAS_PROBLEM]-(l:Lemma)-[:HAS_READING]->(r:Reading)
RETURN p.start, p.stop, l.id, collect(r.id)
