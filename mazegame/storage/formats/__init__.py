"""Level files: text -> lines -> header and rows of marks -> tiles -> a `Level`, and back."""
