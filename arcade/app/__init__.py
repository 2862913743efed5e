"""The screen manager, and the games that it has in play."""
