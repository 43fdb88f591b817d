# @package _global_
# Run a sweep on every core.
defaults:
  - override /hydra/launcher: joblib
