"""One check from start to end: sends the cases, gathers the faults and explains each once."""
