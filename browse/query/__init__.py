"""What a visitor asks for: filters in a URL, or words in the search box."""
