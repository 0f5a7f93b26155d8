"""Shows a fault to its author: plays its game again, shrinks it, and puts it into words."""
