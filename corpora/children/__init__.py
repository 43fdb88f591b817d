"""Whose transcript each one is, and how old the child then was."""
