"""The game and the learning: no files, clock, terminal or global random state."""
