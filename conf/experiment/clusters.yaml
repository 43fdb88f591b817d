# @package _global_
# Tenenbaum et al.'s model extension, with their Figures 1 and 6.
analysis:
  cluster_suffixes: [z, s]
