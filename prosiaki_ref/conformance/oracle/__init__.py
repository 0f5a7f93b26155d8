"""Whether the rules allow a reply. Nothing here starts a process or reads a clock."""
