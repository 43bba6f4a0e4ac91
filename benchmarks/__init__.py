"""Measurements of speed and accuracy. docs/measurements.md has the figures."""
