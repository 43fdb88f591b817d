"""The online learner."""
