"""What a word, an age, a role, a language and a note are, whatever file they came from."""
