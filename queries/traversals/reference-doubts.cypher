// The words where Kennicott's text is not the reference text, with the readings of the entry that shows it.
MATCH (p:Problem)<-[:HAS_PROBLEM]-(l:Lemma)-[:HAS_READING]->(r:Reading)
WHERE p.trouble = 'reference' AND p.book IN $books
RETURN p.start, p.stop, l.id, collect(r.id)
