"""Words in which a rule is written once. Each has an encoding, and an evaluator apart from it."""
