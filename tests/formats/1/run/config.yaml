corpus:
  path: speech.csv
  child: null
  roles:
  - adults
  min_age: null
  max_age: null
  lexicon: null
  background: null
  order: age
  demo_tokens: 120000
units: null
learner:
  _target_: wuglet.agents.child.learner.ChildLearner
  n_suffixes: 50
  min_pairs: 3
  min_confidence: 0.65
  threshold: null
  level: fine
  permitted: null
  ignore: []
  growth: 0.06
  max_words: null
  half_life: null
  attention: 1.0
embedding:
  corpus: null
  max_tokens: null
  _target_: wuglet.agents.meaning.counts.CountsMeaning
  window: 12
  signature: 128
  dimensions: 100
  max_contexts: null
stages: []
processes: {}
probes:
  path: null
  every: 1.0
analysis:
  gold: null
  acquisition_stems: 30
  cluster_suffixes: []
seed: 0
stop_age: 25.0
resume: null
checkpoint_seconds: 10.0
report: false
export_vectors: false
