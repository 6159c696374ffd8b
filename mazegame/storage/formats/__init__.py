"""Level files: text, a picture or an array -> rows of marks -> tiles -> a `Level`, and back."""
