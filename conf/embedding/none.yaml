# No meaning at all.
defaults:
  - none_schema
