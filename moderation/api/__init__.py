"""The moderators' API."""
