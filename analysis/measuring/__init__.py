"""What a measure is, what it may look at, and taking them all."""
