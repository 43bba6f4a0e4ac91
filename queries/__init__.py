"""One Cypher file a question. `traversals/` holds those that the program itself asks."""
