"""The small frozen types that the stages hand to one another."""
