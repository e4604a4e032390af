"""Entities: those that a client publishes, and those that it sees."""
