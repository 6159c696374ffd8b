"""The maze on screen: a scene, the layers that it comes to, their look, and the widget."""
