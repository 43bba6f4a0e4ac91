// The earliest verse on a witness's pages, or null.
MATCH (l:Line)
WHERE l.witness = $witness AND l.verse > 0
RETURN min(l.verse)
