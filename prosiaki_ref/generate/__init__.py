"""Tables, games, mutations and shrinking, on the reference engine alone."""
