"""The graph's nodes, relationships and properties, declared once for both engines."""
