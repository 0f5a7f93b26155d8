"""The wire protocol, and the engine's process at the other end of it."""
