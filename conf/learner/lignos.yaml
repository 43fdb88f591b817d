# @package _global_
# Lignos, Chan, Yang and Marcus (2010): the batch algorithm on sounds alone.
defaults:
  - /learner/tenenbaum_schema@learner
  - _self_
  - override /embedding: none

learner:
  threshold: null
  permitted: lignos
  min_pairs: 5
  max_suffix: 5
