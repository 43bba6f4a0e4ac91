"""What every subject shares: works, alphabets, positions and passages."""
