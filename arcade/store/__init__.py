"""What outlives the process: games and scores in SQLite, settings in TOML."""
