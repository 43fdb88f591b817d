"""Files in, an age-ordered corpus out."""
