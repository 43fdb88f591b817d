# @package _global_
# Accuracy, age of acquisition and fit to Brown against N, over three seeds.
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      learner.n_suffixes: 3,5,10,15,20,50
      seed: 0,1,2
