// Writing to this node holds its lock until the commit, so writers take turns.
MERGE (g:RekGraph {id: 'rek', rek: true})
  ON CREATE SET g.format = $format, g.revision = 0
SET g.revision = g.revision + 1
RETURN g.format
