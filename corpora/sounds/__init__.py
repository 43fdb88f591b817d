"""The alphabets in which sounds are written, and the dictionaries that give them."""
