"""Playing, racing and stars: rules with no widgets."""
