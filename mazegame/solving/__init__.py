"""Exact answers, and judging a policy against them. Nothing here feeds a learner."""
