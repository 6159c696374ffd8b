"""A learner at work in a world: settings, history, stopping and comparing."""
