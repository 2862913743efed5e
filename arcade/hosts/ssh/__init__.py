"""The arcade as an SSH server."""

import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # asyncssh still imports ciphers that cryptography has deprecated
    import asyncssh  # noqa: F401
