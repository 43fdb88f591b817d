defaults:
  - run_schema
  - embedding: counts
  - learner: child
  - _self_
  - experiment: null
  - override hydra/help: wuglet
  - override hydra/output: wuglet
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

hydra:
  # Hydra would write these into the folder before Wuglet could refuse to overwrite a run.
  output_subdir: null
  job:
    name: wuglet
    chdir: false
