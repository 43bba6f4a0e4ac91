// How often a source cites each witness in each book.
MATCH (s:Source)-[r:REPORTS]->(w:Witness)
WHERE s.id = $source AND r.citations > 0
RETURN r.book, collect({witness: w.id, citations: r.citations})
