"""Scores what a library has learned against label files or against its moderators' decisions."""
