"""What %mor says of each word, in either dialect."""
