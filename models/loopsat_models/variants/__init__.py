"""Changes that any fitting genre can take, named after a +."""
