"""Learners and their parts. Nothing here reads a file or an annotation."""
