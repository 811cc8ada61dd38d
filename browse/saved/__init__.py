"""Saved selections: each person's own, and those that admins put on the front page."""
