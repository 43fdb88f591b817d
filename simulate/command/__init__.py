"""The `wuglet` command."""
