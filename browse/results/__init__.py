"""The answers, each in one shape that both the pages and the API show."""
