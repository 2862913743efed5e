"""The arcade as an SSH server."""
