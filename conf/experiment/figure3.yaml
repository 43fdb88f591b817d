# @package _global_
# Tenenbaum et al.'s Figure 3: hits against false alarms as T, L, W and P vary.
# Give embedding.path. Sweep corpus.path too for the left panel of their Figure 4.
defaults:
  - override /embedding: pretrained
  - override /learner: tenenbaum

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      learner.threshold: 0.2,0.3,0.4,0.5,0.55,0.6,0.65
      learner.level: fine,coarse
      learner.min_pairs: 3,4
      learner.permitted: static,nonstatic
