"""Placing clues by the rivals of an answer: generating puzzles, and diagnosing and mending them."""
