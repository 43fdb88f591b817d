"""A finished run: its summary, its tables and its findings."""
