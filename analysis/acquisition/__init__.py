"""The model against the child, and against Brown."""
