"""One file for each algorithm. `learner.py` says what they have in common."""
