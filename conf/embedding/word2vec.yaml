# gensim's skip-gram, trained online.
defaults:
  - word2vec_schema
