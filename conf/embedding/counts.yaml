# Co-occurrence counts with PPMI.
defaults:
  - counts_schema
