"""The figures of `simulate`, as text, JSON and HTML."""
