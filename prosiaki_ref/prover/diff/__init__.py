"""Two rulesets: the same game, or the places where they part."""

from .compare import Comparison, diff
from .outline import Difference

__all__ = ["Comparison", "Difference", "diff"]
