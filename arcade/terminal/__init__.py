"""A terminal's bytes: keys from them, frames into them, and what each kind of terminal can do."""
