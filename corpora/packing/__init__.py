"""From parsed speech to arrays that can be cached, and from those to a corpus."""
