"""The book's one figure style, and the few things that many chapters draw.

``BLUE``, ``ORANGE``, ``GREEN``, ``PURPLE`` and ``SKY`` are from Okabe and Ito's
colour-blind-safe palette, and ``RED`` is from Paul Tol's.
``GREY`` and ``INK`` are neutral.
"""

import base64
import html
import io
from importlib.resources import files
from typing import Any

import matplotlib.pyplot as plt
from cycler import cycler
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from PIL import Image

from pacutils.hypotheses import Box
from pacutils.pictures.chart import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, SKY
from pacutils.samples import Sample

__all__ = ["draw_box", "draw_sample", "legend", "show", "use_style"]
__all__ += ["BLUE", "GREEN", "GREY", "INK", "ORANGE", "PURPLE", "RED", "SKY"]

# Type is large for the figure's width, so that it can still be read on a phone.
STYLE: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "figure.facecolor": "white",
    "figure.figsize": (6.2, 3.7),
    "font.size": 11.5,
    "grid.color": "#E4E6E9",
    "image.cmap": "cividis",
    "legend.columnspacing": 1.3,
    "legend.fontsize": 11,
    "legend.frameon": False,
    "legend.handlelength": 1.7,
    "legend.handletextpad": 0.5,
    "lines.linewidth": 2,
    "text.color": INK,
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}

# Each picture carries its own style sheet, so that it follows JupyterLab's theme too.
_CSS = (files("pacutils") / "widgets/core/figure.css").read_text(encoding="utf-8")


def use_style() -> None:
    """Give every later Matplotlib figure the book's style.

    >>> use_style()
    >>> plt.rcParams["axes.spines.top"]
    False
    """
    plt.rcParams.update(STYLE)


def picture(fig: Figure, alt: str) -> dict[str, str]:
    """Close `fig`, and return it as a mime bundle: HTML with alt text, and a PNG."""
    if not alt.strip():
        raise ValueError("alt must describe the figure for a reader who cannot see it")
    plt.close(fig)
    fig.set_dpi(200)
    pixels, (width, height) = FigureCanvasAgg(fig).print_to_buffer()
    image = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
    png = io.BytesIO()
    # 256 colours look the same and weigh a third as much.
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(png, "png", dpi=(200, 200))
    data = base64.b64encode(png.getvalue()).decode()
    tag = (
        f"<style>{_CSS}</style>"
        f'<img class="pac-figure dark-light" alt="{html.escape(alt)}" width="{width // 2}" '
        f'height="{height // 2}" style="max-width:100%;height:auto" '
        f'src="data:image/png;base64,{data}">'
    )
    return {"text/html": tag, "image/png": data, "text/plain": alt}


def show(alt: str) -> None:
    """Display the current figure, with `alt` to describe it to those who cannot see it.

    >>> _ = plt.plot([0, 1], [0, 1])
    >>> show("A rising line.")  # doctest: +ELLIPSIS
    {...'text/plain': 'A rising line.'}
    """
    display(picture(plt.gcf(), alt), raw=True)


def legend(ncols: int = 3) -> None:
    """Put one legend for the whole current figure above it, where it hides nothing.

    >>> _ = plt.plot([0, 1], [0, 1], label="risk")
    >>> legend()
    >>> plt.close()
    """
    entries: dict[str, Any] = {}  # by label, so that one shared by two axes appears once
    for ax in plt.gcf().axes:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    place: dict[str, Any] = {"loc": "outside upper center", "ncols": ncols}
    plt.gcf().legend(entries.values(), entries.keys(), **place)


def draw_sample(ax: Axes, S: Sample, size: float = 5) -> None:
    """Draw a sample in the plane: blue discs for +1 and orange crosses for -1.

    >>> draw_sample(plt.gca(), Sample([[0, 0], [1, 1]], [-1, +1]))
    >>> plt.close()
    """
    if S.dim != 2:
        raise ValueError(f"S must lie in the plane, not in dimension {S.dim}")
    style: dict[str, Any] = {"markersize": size, "markeredgewidth": size / 3.5, "zorder": 3}
    ax.plot(*S.X[S.y == 1].T, "o", color=BLUE, label="label +1", **style)
    ax.plot(*S.X[S.y == -1].T, "x", color=ORANGE, label="label −1", **style)


def draw_box(ax: Axes, box: Box, **style: Any) -> None:
    """Draw a box in the plane, as an outline unless `style` says ``fill=True``.

    >>> draw_box(plt.gca(), Box([0.2, 0.2], [0.8, 0.6]), color=BLUE)
    >>> plt.close()
    """
    if box.dim != 2:
        raise ValueError(f"box must lie in the plane, not in dimension {box.dim}")
    if not box.is_empty:
        x, y = box.lower
        width, height = box.upper - box.lower
        patch = Rectangle((x, y), width, height, fill=False, linewidth=1.8)
        ax.add_patch(patch).set(**style)
