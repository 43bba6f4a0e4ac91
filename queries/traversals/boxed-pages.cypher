// The pages that have a line with letter boxes.
MATCH (l:Line)
WHERE l.boxed IS NOT NULL
RETURN DISTINCT l.witness, l.engine, l.page
