# @package _global_
# Column L3 of Tenenbaum et al.'s Table 2. Run it on Brown+.
# Give the North American corpora as embedding.corpus.
defaults:
  - override /learner: tenenbaum

embedding:
  corpus: ""
  # T was chosen for this window.
  window: 12
learner:
  n_suffixes: 3
  threshold: 0.93
  permitted: static
  rank_by: known_stems
  min_count: 1
