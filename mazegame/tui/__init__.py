"""The screens. They draw state and pass on intents, and hold no rule."""
