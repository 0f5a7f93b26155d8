"""A second set of faults, written apart from the kit, to measure it on faults that it was not tuned on."""
