"""A camera referee for Pass the Pigs."""
