"""The Habitable Planet: the voyage, and the quests that the planets set."""
