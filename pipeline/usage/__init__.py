"""How tags are used, counted by contributor: with what else, and where. Categories and trees learn from it."""
