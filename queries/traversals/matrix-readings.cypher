// Every reading of some books.
MATCH (r:Reading)
WHERE r.book IN $books
RETURN r.id, r.start, r.stop, r.kind, r.replaces, r.text, r.before <> ''
