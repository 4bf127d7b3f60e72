"""What the networks are trained and calibrated on."""
