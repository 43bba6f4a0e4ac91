"""The editor's own text: readings and conjectures chosen in place of the reference text's words, and notes."""
