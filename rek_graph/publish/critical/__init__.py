"""The critical edition of a passage: one model, and its writers for print."""
