"""Tables in; scores, figures and reports out."""
