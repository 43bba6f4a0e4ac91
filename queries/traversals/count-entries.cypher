MATCH (l:Lemma {origin: ''})
RETURN l.book, count(*)
