"""Entities and coreference: reading treebanks, mapping their mentions onto the reference text, and scoring."""
