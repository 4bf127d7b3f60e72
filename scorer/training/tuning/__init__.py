"""Fine-tuning the shipped models to one owner's pigs and table."""
