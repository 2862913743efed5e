"""Runner and Chaser: its solver, players, words and scene."""
