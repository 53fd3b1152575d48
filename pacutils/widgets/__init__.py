"""Explorers in which the reader drags, clicks or types, instead of moving sliders."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from pacutils.widgets.base import Widget

if TYPE_CHECKING:
    from pacutils.widgets.certificate.calculator import calculator
    from pacutils.widgets.games.adversary import adversary_game
    from pacutils.widgets.games.rectangles import rectangle_game
    from pacutils.widgets.games.shattering import shattering_playground

__all__ = [
    "Widget",
    "adversary_game",
    "calculator",
    "rectangle_game",
    "shattering_playground",
]

_MODULES = {
    "adversary_game": "games.adversary",
    "calculator": "certificate.calculator",
    "rectangle_game": "games.rectangles",
    "shattering_playground": "games.shattering",
}


def __getattr__(name: str) -> Callable[..., Widget]:
    """Load Matplotlib only for the widgets that draw a still picture."""
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
