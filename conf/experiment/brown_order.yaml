# @package _global_
# Intervals on the fit to Brown, from transcripts resampled with replacement.
corpus:
  order: resampled
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      seed: range(40)
