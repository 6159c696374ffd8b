"""Tiles, levels, states and the rules that everyone plays by."""
