// The readings of the lemmas of $book that touch the positions from $start up to $stop.
MATCH (l:Lemma)-[:HAS_READING]->(r:Reading)
WHERE l.book = $book AND l.stop > $start AND l.start < $stop
RETURN l.id, r.id, r.start, r.stop, r.kind, r.text, r.printed, r.before, r.replaces, r.suspect
