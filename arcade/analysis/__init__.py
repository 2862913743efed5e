"""Exact odds, best play, reviews and simulation. Only the solvers load numpy."""
