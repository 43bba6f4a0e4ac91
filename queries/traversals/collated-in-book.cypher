// The witnesses that are collated in $book.
MATCH (w:Witness)-[:COLLATED_IN]->(:Book {id: $book})
RETURN w.id
