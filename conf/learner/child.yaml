# The online learner.
defaults:
  - child_schema
