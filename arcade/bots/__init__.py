"""Users' programs as players: running them, and grading them. Nothing that a server loads imports this."""
