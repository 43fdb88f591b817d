"""Run folders: tables, the model and the snapshot."""
