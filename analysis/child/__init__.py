"""What the child said."""
