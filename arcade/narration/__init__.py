"""The games in words, for plain mode and for the logs on screen."""
