"""Inducing concepts and trees from how tags are used (Schmitz)."""
