# @package _global_
# Memory that grows with the child's own MLU stage.
stages:
  - {start: I, n_suffixes: 3}
  - {start: II, n_suffixes: 5}
  - {start: III, n_suffixes: 10}
  - {start: IV, n_suffixes: 20}
  - {start: V, n_suffixes: 50}
