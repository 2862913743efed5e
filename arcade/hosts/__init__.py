"""Where bytes come and go: the local terminal, plain lines and SSH."""
