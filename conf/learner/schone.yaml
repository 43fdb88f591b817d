# @package _global_
# Schone and Jurafsky (2000).
defaults:
  - /learner/schone_schema@learner
  - override /embedding: lsa
