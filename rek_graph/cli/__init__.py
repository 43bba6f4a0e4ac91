"""The `rek` command: a thin caller of `rek_graph.api`."""
