"""The published batch learners."""
