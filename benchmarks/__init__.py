"""Speed and detection figures. `python -m benchmarks` prints them all."""
