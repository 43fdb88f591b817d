# @package _global_
# Accuracy, production and fit to children against attention (N) and against bytes.
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      learner.n_suffixes: 3,5,10,15,20,50
      learner.memory_mb: 0.3,1,3,null
      seed: 0,1,2
