"""Sight: what the pictures show, from the model's vectors to the odds of each concept on each photo."""
