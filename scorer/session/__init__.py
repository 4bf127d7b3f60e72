"""The one pipeline from frame to match event, and what drives it: live play, the demo and replay."""
