"""Hydra groups, named experiments and the schema that checks them."""
