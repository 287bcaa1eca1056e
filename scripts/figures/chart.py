"""The chart of cycles against stack."""

import io

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter
from matplotlib.transforms import Bbox

from scripts.figures.summary import Line

PANELS = {
    "Cortex-M4": ("m4", False),
    "Cortex-M4, masked": ("m4", True),
    "Cortex-M3": ("m3", False),
    "Cortex-M0": ("m0", False),
}
SERIES = (  # legend, marker, colour, filling
    ("this library, modelled", "o", "#0b61a4", "#0b61a4"),
    ("published code, modelled", "s", "#b35806", "#b35806"),
    ("published figure, from a board", "^", "#555555", "white"),
)
LABEL_OFFSETS = [(x, y) for y in (0, 5, -5) for x in (6, -6)]  # in points, best first

Point = tuple[float, float]


def draw(ours: list[Line], published: list[Line]) -> Figure:
    """Saber's decapsulation, which is the one operation that every implementation has."""
    series = [ours, *([p for p in published if p.source == s] for s in ("model", "board"))]
    figure = Figure(figsize=(10, 8))
    FigureCanvasAgg(figure)
    figure.subplots_adjust(0.08, 0.11, 0.98, 0.92, wspace=0.2, hspace=0.3)
    for number, (title, (core, masked)) in enumerate(PANELS.items(), 1):
        panel = figure.add_subplot(2, 2, number, title=title, xscale="log", yscale="log")
        fits = ("saber", core, masked)
        _plot(panel, [[x for x in lines if _place(x) == fits] for lines in series])
    figure.suptitle("Saber: decapsulation cycles against stack (lower left is better)")
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="lower center", ncols=len(SERIES), frameon=False)
    return figure


def svg(figure: Figure) -> str:
    """The same figures give the same file."""
    out = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": "saber", "svg.fonttype": "none"}):
        figure.savefig(out, format="svg", metadata={"Date": None, "Creator": None, "Type": None})
    return out.getvalue()


def _place(line: Line) -> tuple[str, str, bool]:
    return line.scheme, line.core, line.figures["keypair"] is None


def _plot(panel: Axes, series: list[list[Line]]) -> None:
    labels: list[tuple[str, Point, str]] = []
    for lines, (name, marker, colour, filling) in zip(series, SERIES, strict=True):
        stacks = [(line.figures["stack"] or 0) / 1000 for line in lines]
        cycles = [(line.figures["decaps"] or 0) / 1e6 for line in lines]
        panel.plot(stacks, cycles, marker, color=colour, markerfacecolor=filling, label=name)
        labels += [(n.code, (x, y), colour) for n, x, y in zip(lines, stacks, cycles, strict=True)]
    panel.margins(0.22, 0.12)
    panel.set(xlabel="stack, thousands of bytes", ylabel="millions of cycles")
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_locator(LogLocator(subs=(1, 1.5, 2, 3, 5, 7)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())
    panel.grid(color="#e8e8e8")
    _label(panel, labels)


def _label(panel: Axes, labels: list[tuple[str, Point, str]]) -> None:
    """Put each name where it covers the least of the markers and of the names before it."""
    panel.autoscale_view()
    centres = (panel.transData.transform(point) for _, point, _ in labels)
    taken = [Bbox.from_bounds(x - 5, y - 5, 10, 10) for x, y in centres]
    taken.append(panel.bbox.translated(panel.bbox.width, 0))  # beyond the right edge
    for name, point, colour in labels:
        note = panel.annotate(name, point, (0, 0), textcoords="offset points", va="center")
        note.set(color=colour, fontsize=8)
        best = min(LABEL_OFFSETS, key=lambda offset: _covered(_move(note, offset), taken))
        taken.append(_move(note, best))


def _covered(box: Bbox, others: list[Bbox]) -> float:
    overlaps = (Bbox.intersection(box, other) for other in others)
    return sum(overlap.width * overlap.height for overlap in overlaps if overlap is not None)


def _move(note: Annotation, offset: Point) -> Bbox:
    note.set(position=offset, horizontalalignment="left" if offset[0] > 0 else "right")
    return note.get_window_extent()
