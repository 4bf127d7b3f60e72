"""The camera as the players control it: choosing it, checking it, and remembering its settings."""
