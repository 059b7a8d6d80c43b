"""The room server. Everything runs on one event loop, so a room takes one message at a time."""
