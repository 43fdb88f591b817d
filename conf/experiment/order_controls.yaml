# @package _global_
# The true order of transcripts beside shuffled and reversed ones.
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      corpus.order: age,shuffled,reversed
      seed: 0,1,2
