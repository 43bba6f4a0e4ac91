"""The pages, styles and scripts that the workbench and the static site have in common."""
