# @package _global_
# Column H1 of Tenenbaum et al.'s Table 2. Run it on Brown+.
# Give embedding.path; the threshold suits GloVe 6B at 50 dimensions.
defaults:
  - override /embedding: pretrained
  - override /learner: tenenbaum

learner:
  level: coarse
  threshold: 0.45
  permitted: nonstatic
  min_count: 1
