"""Explorers: a Matplotlib function and some sliders, live with no kernel."""

import io
import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from pacutils import plots
from pacutils.widgets.base import Widget

MAX_POSITIONS = 2000
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _written(number: float) -> str:
    """A number as a book prints it, and never as 3e-05.

    >>> [_written(x) for x in (1000, 0.1 + 0.2, 3e-5, 3e-9, 1e12)]
    ['1,000', '0.3', '0.00003', '3 × 10⁻⁹', '10¹²']
    """
    text = f"{number:,.10g}"
    if "e" not in text:
        return text
    mantissa, exponent = text.split("e")
    if -6 <= int(exponent) < 0:
        return np.format_float_positional(float(text))
    power = "10" + str(int(exponent)).translate(SUPERSCRIPTS)
    return power if mantissa == "1" else f"{mantissa} × {power}"


class Slider:
    """A control for `explorer`: its label, its values, and the one that it starts on.

    Strings give a menu instead of a slider, and so does a dict from names to values.

    >>> Slider("sample size m", [10, 100, 1000], start=100).shown
    ['10', '100', '1,000']
    """

    def __init__(self, label: str, values: Iterable[Any], start: Any = None) -> None:
        keys = list(values)
        self.label = label
        self.values = list(values.values()) if isinstance(values, Mapping) else keys
        self.menu = any(isinstance(key, str) for key in keys)
        show: Callable[[Any], str] = str if self.menu else _written
        self.shown = [show(key) for key in keys]
        if len(keys) < 2:
            raise ValueError(f"the slider {label!r} needs at least two values")
        if start is not None and show(start) not in self.shown:
            raise ValueError(f"start={start!r} is not a value of the slider {label!r}")
        self.start = 0 if start is None else self.shown.index(show(start))


def explorer(
    draw: Callable[..., str], frame: Callable[[], Any], *, alt: str, **sliders: Slider
) -> Widget:
    """Make a figure with sliders. Every position is drawn now, so moving needs no kernel.

    ``frame()`` draws what never moves (limits, labels, legend) and returns the axes, or an
    array of axes. ``draw(axes, **values)`` adds what moves, and returns a sentence to print
    under the picture. `alt` describes the picture. There may be 2,000 positions in all.
    Limits that `frame` leaves out are set to hold every position.

    >>> def frame():
    ...     return plt.subplots(subplot_kw={"xlim": (0, 1), "ylim": (0, 3)})[1]
    >>> def draw(ax, slope):
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"The line rises by {slope}."
    >>> line = explorer(draw, frame, alt="A line.", slope=Slider("slope", [1, 2, 3]))
    """
    if not sliders or not all(isinstance(slider, Slider) for slider in sliders.values()):
        raise ValueError("give each argument of draw as name=Slider(label, values)")
    positions = math.prod(len(slider.values) for slider in sliders.values())
    if positions > MAX_POSITIONS:
        raise ValueError(
            f"{positions:,} positions exceed {MAX_POSITIONS:,}: use fewer values"
        )

    with plt.rc_context(plots.STYLE | {"svg.hashsalt": "pac", "svg.fonttype": "path"}):
        stage = _Stage(frame())
        try:
            choices = itertools.product(*(slider.values for slider in sliders.values()))
            settings = [dict(zip(sliders, values, strict=True)) for values in choices]
            stage.fit(draw, settings)
            data = _record(stage, draw, settings) | stage.finish()
            data["controls"] = [
                {"label": s.label, "shown": s.shown, "start": s.start, "menu": s.menu}
                for s in sliders.values()
            ]
            caption = _draw_still(stage, draw, sliders)
            return Widget("core/sliders.js", data, stage.figure, alt, caption)
        finally:
            plt.close(stage.figure)


def _record(
    stage: "_Stage", draw: Callable[..., str], settings: list[dict[str, Any]]
) -> dict[str, Any]:
    """Draw every setting. A frame lists its SVG tags, each of which is stored once."""
    pieces: dict[str, int] = {}
    frames, readouts = [], []
    for values in settings:
        with stage.temporary() as added:
            readout = draw(stage.axes, **values)
            tags = re.findall("<[^>]*>", stage.svg(added()))
        if not isinstance(readout, str | None):
            raise ValueError(
                "draw must return the sentence to print under the picture, "
                f"or nothing, not {readout!r:.60}"
            )
        frames.append([pieces.setdefault(tag, len(pieces)) for tag in tags])
        readouts.append(readout or "")
    return {"pieces": list(pieces), "frames": frames, "readouts": readouts}


def _draw_still(
    stage: "_Stage", draw: Callable[..., str], sliders: dict[str, Slider]
) -> str:
    """Draw the starting position on the figure itself, and return its caption."""
    start = {name: s.values[s.start] for name, s in sliders.items()}
    readout = draw(stage.axes, **start) or ""
    setting = "; ".join(f"{s.label}: {s.shown[s.start]}" for s in sliders.values())
    return f"Shown for {setting}. {readout}"


def _set_by_hand(ax: Axes) -> tuple[Any, ...]:
    """The labels of `ax`, and those of its limits that are not automatic."""
    xlim = None if ax.get_autoscalex_on() else ax.get_xlim()
    ylim = None if ax.get_autoscaley_on() else ax.get_ylim()
    return ax.get_title(), ax.get_xlabel(), ax.get_ylabel(), xlim, ylim


def _two_decimals(attribute: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+", r"\1", attribute[0])


class _Stage:
    """A figure whose axes are rendered once, while artists come and go on top of them."""

    def __init__(self, axes: Any) -> None:
        self.axes = axes
        first = np.ravel(axes)[0]
        if not isinstance(first, Axes):
            raise ValueError(f"frame must return the axes, not {axes!r:.60}")
        self.figure = cast(Figure, first.figure)
        self.figure.set_dpi(72)

    def fit(self, draw: Callable[..., str], settings: list[dict[str, Any]]) -> None:
        """Fix the limits and the layout, and render all that never moves."""
        unset = [
            a for a in self.figure.axes if a.get_autoscalex_on() or a.get_autoscaley_on()
        ]
        if unset:
            for values in settings:
                with self.temporary():  # the axes remember the data's extent
                    draw(self.axes, **values)
            for ax in unset:
                ax.autoscale_view()
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
        self.size = (72 * self.figure.get_size_inches()).tolist()
        self.text = io.StringIO()
        self.definitions: dict[str, None] = {}  # a set that keeps its order
        self.renderer = RendererSVG(self.size[0], self.size[1], self.text, image_dpi=144)
        self.background = self.svg([self.figure])

    @contextmanager
    def temporary(self) -> Iterator[Callable[[], list[Artist]]]:
        """Remove, on leaving, whatever was added to the axes. Yields a way to list it."""
        axes = self.figure.axes
        fixed = [_set_by_hand(ax) for ax in axes]
        before = {artist for ax in axes for artist in ax.get_children()}

        def added() -> list[Artist]:
            new = [a for ax in axes for a in ax.get_children() if a not in before]
            return sorted(new, key=lambda artist: artist.get_zorder())

        yield added
        if [_set_by_hand(ax) for ax in self.figure.axes] != fixed:
            raise ValueError("draw changed the axes' limits or labels: set them in frame")
        for artist in added():
            artist.remove()
        for ax in axes:
            ax.set_prop_cycle(None)

    def svg(self, artists: list[Artist], last: bool = False) -> str:
        """Compact SVG for `artists`. Glyphs, markers and clips go to `definitions`."""
        self.text.seek(0)
        self.text.truncate()
        for artist in artists:
            artist.draw(self.renderer)
        if last:
            self.renderer.finalize()
        svg = re.sub("<!--.*?-->", "", self.text.getvalue(), flags=re.S)
        svg = re.sub(r"\s+", " ", svg)
        svg = re.sub(r'<g id="[^"]*"', "<g", svg).replace("xlink:href", "href")
        svg = re.sub(r'(?<=["#])C[0-9a-f]+_[0-9a-f]+_', "C", svg)  # counters defeat sharing
        self.definitions |= dict.fromkeys(re.findall("<defs>(.*?)</defs>", svg))
        svg = re.sub("<defs>.*?</defs>|<g/>", "", svg)
        return re.sub(r' (?:d|x|y)="[^"]*"', _two_decimals, svg)

    def finish(self) -> dict[str, object]:
        """Everything that the positions share."""
        self.svg([], last=True)
        shared = f"<defs>{''.join(self.definitions)}</defs>{self.background}"
        return {"size": self.size, "background": shared}
