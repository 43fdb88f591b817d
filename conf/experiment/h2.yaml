# @package _global_
# Column H2 of Tenenbaum et al.'s Table 2. Run it on the North American corpora.
# Give embedding.path; the threshold suits GloVe 6B at 50 dimensions.
defaults:
  - override /embedding: pretrained
  - override /learner: tenenbaum

learner:
  level: fine
  threshold: 0.3
  permitted: static
