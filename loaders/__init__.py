"""How sources become graph: the grammar, the table of terms, and the Cypher that writes."""
