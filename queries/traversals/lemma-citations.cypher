// The citations under the lemmas of $book that touch the positions from $start up to $stop.
MATCH (l:Lemma)-[:HAS_READING]->(r:Reading)<-[a:ATTESTS]-(w:Witness)
WHERE l.book = $book AND l.stop > $start AND l.start < $stop
RETURN r.id, w.id, a.hand, a.certainty, a.place
