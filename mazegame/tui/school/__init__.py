"""The screen of rat school."""
