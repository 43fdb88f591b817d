"""What Wuglet itself keeps on disk: atomic writes, arrays without pickle, and the cache."""
