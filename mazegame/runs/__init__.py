"""Training against the clock: to a goal, over many seeds, or behind a screen."""
