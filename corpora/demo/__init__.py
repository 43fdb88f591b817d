"""A generated corpus, for trying Wuglet without CHILDES."""
