"""Rat school: the person places pieces, and the rat does what it is paid for."""
