"""Fits the weights that ClassTag ships. Nothing here is installed."""
