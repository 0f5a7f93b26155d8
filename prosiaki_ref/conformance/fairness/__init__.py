"""Whether an engine's shuffles are fair. It has no process and no clock."""
