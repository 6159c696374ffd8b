"""The one inner loop, and the update rules that plug into it."""
