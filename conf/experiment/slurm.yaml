# @package _global_
# Run a sweep on SLURM. Set hydra.launcher.partition and the like as your cluster needs.
defaults:
  - override /hydra/launcher: submitit_slurm

hydra:
  launcher:
    timeout_min: 30
    mem_gb: 4
    cpus_per_task: 1
