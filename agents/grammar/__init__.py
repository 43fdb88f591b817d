"""From transforms to morphemes, paradigms and production."""
