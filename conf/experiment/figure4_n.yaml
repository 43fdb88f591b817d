# @package _global_
# The right panel of Tenenbaum et al.'s Figure 4: the same, for each N. Give embedding.path.
defaults:
  - override /embedding: pretrained
  - override /learner: tenenbaum

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      learner.n_suffixes: 3,5,10,15,20,50
      learner.threshold: 0.3,0.45,0.6
      learner.level: fine,coarse
      learner.min_pairs: 3,4
      learner.permitted: static,nonstatic
