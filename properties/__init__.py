"""What is true of the game, tried on the reference engine or on the one that `--impl` starts."""
