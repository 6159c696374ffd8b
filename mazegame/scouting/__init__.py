"""The scout: one network that learns to explore any maze, seeing what a person sees in fog."""
