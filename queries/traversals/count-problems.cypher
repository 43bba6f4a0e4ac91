MATCH (l:Lemma)-[:HAS_PROBLEM]->(:Problem)
RETURN l.book, count(DISTINCT l.id)
