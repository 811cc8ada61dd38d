"""ClassTag's index and its peers, each answering the same questions."""
