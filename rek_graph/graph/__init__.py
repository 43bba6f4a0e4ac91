"""The graph on either engine, and how each part of the model is stored in it."""
