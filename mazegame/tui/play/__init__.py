"""The play screen, and the parts that it is composed of."""
