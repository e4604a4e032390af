"""What a client decides about its connection. Nothing here has a socket or reads a clock."""
