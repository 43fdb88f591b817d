# Schone and Jurafsky's latent semantic analysis.
defaults:
  - lsa_schema
