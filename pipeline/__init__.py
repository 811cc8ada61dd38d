"""Stored data and everything that computes it."""
