# @package _global_
# Column L2 of Tenenbaum et al.'s Table 2. Run it on the North American corpora.
# Give the North American corpora as embedding.corpus.
defaults:
  - override /learner: tenenbaum

embedding:
  corpus: ""
  # T was chosen for this window.
  window: 12
learner:
  n_suffixes: 15
  threshold: 0.85
  permitted: static
  rank_by: known_stems
