"""The Tortoise and the Hare: its solver, players, words and scene."""
