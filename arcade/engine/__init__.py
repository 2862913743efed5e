"""Seeded dice, a match in progress, and its record."""
