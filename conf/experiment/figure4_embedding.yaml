# @package _global_
# The middle panel of Tenenbaum et al.'s Figure 4: the same, for each size of embedding corpus.
# Give embedding.corpus, as transcripts or a plain text file.
defaults:
  - override /learner: tenenbaum

embedding:
  corpus: ""
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      embedding.max_tokens: 300000,1000000,3000000,50000000
      learner.threshold: 0.85,0.9,0.93,0.96
      learner.level: fine,coarse
      learner.min_pairs: 3,4
      learner.permitted: static,nonstatic
