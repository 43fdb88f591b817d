# Tenenbaum, Braginsky and Levy: the batch algorithm with a threshold on meaning.
defaults:
  - tenenbaum_schema
