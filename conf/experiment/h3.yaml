# @package _global_
# Column H3 of Tenenbaum et al.'s Table 2. Run it on the North American corpora.
# Give embedding.path; the threshold suits GloVe 6B at 50 dimensions.
defaults:
  - override /embedding: pretrained
  - override /learner: tenenbaum

learner:
  level: coarse
  threshold: 0.63
  permitted: static
