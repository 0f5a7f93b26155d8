"""Everything that the properties stand on. Only this package, and no oracle, knows the kit."""

from .scene import Scene
from .sitting import Beside, Sitting
from .stating import always, staged
from .table import Step, colour_of, value_of

__all__ = ["Beside", "Scene", "Sitting", "Step", "always", "colour_of", "staged", "value_of"]
