MATCH (v:Verse {book: $book})-[:HAS_TOKEN]->(t:Token)
WHERE v.position >= $start AND v.position < $stop
RETURN t.position, t.text, t.pointed, t.qere, t.lexeme, t.qere_after, coalesce(t.punctuation, '')
ORDER BY t.position
