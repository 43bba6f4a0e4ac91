"""The workbench: a local site over the API."""
