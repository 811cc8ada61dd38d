"""What an admin does, from a page or through the API. Bad input raises Django's `ValidationError`, by field."""
