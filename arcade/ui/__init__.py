"""Things to draw with, and keys as scenes see them."""
