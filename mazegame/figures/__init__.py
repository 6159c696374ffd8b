"""Figures and films. They need no display."""
