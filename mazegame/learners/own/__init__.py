"""A user's own learner: a plain class that imports nothing of ours."""
