"""Measurements of speed; docs/speed.md says how to run them."""
