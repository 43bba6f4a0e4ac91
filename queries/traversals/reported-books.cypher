// The books in which a source cites each witness without having collated it.
MATCH (:Source)-[r:REPORTS]->(w:Witness) WHERE r.citations > 0 AND NOT r.collated
RETURN w.id, collect(r.book)
