"""Swappable sources of word meaning."""
