"""Kennicott's apparatus, reversed into witness texts. The public interface is `rek_graph.api`."""

__version__ = "0.2.0"
