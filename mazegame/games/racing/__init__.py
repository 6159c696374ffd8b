"""Racing an agent: the rules of a race, the rivals, and the modes."""
