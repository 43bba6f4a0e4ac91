"""Keeps what is derived in step with what it is derived from, inside the transaction that changes it."""
