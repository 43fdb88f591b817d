"""The model against a gold."""
