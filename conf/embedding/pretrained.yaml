# A GloVe or word2vec file, named by embedding.path.
defaults:
  - pretrained_schema
