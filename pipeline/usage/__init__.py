"""How tags are used, counted by voice: with what else, and where. Both categories and trees are learned from it."""
