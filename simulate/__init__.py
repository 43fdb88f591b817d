"""The clock, the run folder, checkpoints and the command line."""
