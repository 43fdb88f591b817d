# @package hydra
run:
  dir: outputs/${now:%Y-%m-%d}/${now:%H-%M-%S-%f}
sweep:
  dir: multirun/${now:%Y-%m-%d}/${now:%H-%M-%S-%f}
  subdir: ${hydra.job.num}
