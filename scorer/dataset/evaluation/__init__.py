"""How well the models read labelled pictures."""
