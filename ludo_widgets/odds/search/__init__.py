"""The searches. They know the engine's interface, and nothing of results or pictures."""
