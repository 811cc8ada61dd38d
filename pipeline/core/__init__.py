"""What every stage shares: terms, categories, text, errors and progress. It imports nothing else of ours."""
