"""The part of Cypher that the embedded engine is known to answer as Neo4j does.

A user's text never reaches Ladybug. It is parsed by `loaders/cypher.lark`, typed against `schema/`, and written anew
in the few forms that `tests/store/random_cypher.py` tries on both engines. Anything else raises `OutsideError`.
"""
