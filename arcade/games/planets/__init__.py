"""The Habitable Planet: its solver, players, words and scene."""
