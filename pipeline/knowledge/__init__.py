"""What is known before any photo is seen: WordNet and GeoNames."""
