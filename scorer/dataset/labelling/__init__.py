"""Labelling: pictures wait in a queue with the proposals of the model until a person confirms them."""
