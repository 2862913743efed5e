"""The games as pure functions over frozen states. Chance is a move like any other."""
