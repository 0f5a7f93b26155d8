"""Everything that the properties stand on. Only this package, and no oracle, knows the kit."""

from .scene import Scene
from .session import Beside, Session
from .stating import always, staged
from .table import Step, colour_of, value_of

__all__ = ["Beside", "Scene", "Session", "Step", "always", "colour_of", "staged", "value_of"]
