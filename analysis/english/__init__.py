"""All that the analysis knows of English."""
