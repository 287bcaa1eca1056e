"""The chart of cycles against stack."""

import io

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter
from matplotlib.transforms import Bbox

from mupq.bench.rows import row_of
from mupq.catalogue import Scheme, cores
from mupq.kinds import kind_of
from mupq.sets import parameters
from scripts.figures.lines import Line, published
from scripts.figures.survey import main_set

SERIES = (  # legend, marker, colour, filling
    ("this library, modelled", "o", "#0b61a4", "#0b61a4"),
    ("published code, modelled", "s", "#b35806", "#b35806"),
    ("published figure, from a board", "^", "#555555", "white"),
)
LABEL_OFFSETS = [(x, y) for y in (0, 5, -5) for x in (6, -6)]  # in points, best first

Point = tuple[float, float]


def draw(scheme: Scheme, ours: list[Line]) -> Figure:
    """One operation of one set, with a panel for each core and each way to use the library."""
    kind, name = kind_of(scheme), main_set(scheme)
    operation = kind.text("KIND_CHARTED")
    peers = [line for line in published(scheme) if not line.wait_states and "stack" in line.sizes]
    series = [ours, *([p for p in peers if p.source == source] for source in ("model", "board"))]
    series = [[x for x in some if x.set_name == name and operation in x.cycles] for some in series]
    places = list(dict.fromkeys((line.core, line.api) for line in series[0]))
    columns, rows = min(len(places), 2), (len(places) + 1) // 2
    height = 3.5 * rows + 1
    figure = Figure(figsize=(10, height))
    FigureCanvasAgg(figure)
    figure.subplots_adjust(0.08, 0.9 / height, 0.98, 1 - 0.65 / height, wspace=0.2, hspace=0.3)
    for number, (core, api) in enumerate(places, 1):
        title = ", ".join(filter(None, [cores()[core].title, row_of(scheme, api).label]))
        panel = figure.add_subplot(rows, columns, number, title=title, xscale="log", yscale="log")
        _plot(panel, [[x for x in s if (x.core, x.api) == (core, api)] for s in series], operation)
    what = kind.operations.get(operation, operation).lower()
    figure.suptitle(f"{parameters(name).title}: {what} cycles against stack (lower left is better)")
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="lower center", ncols=len(SERIES), frameon=False)
    return figure


def svg(figure: Figure) -> str:
    """The same figures give the same file."""
    out = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": "saber", "svg.fonttype": "none"}):
        figure.savefig(out, format="svg", metadata={"Date": None, "Creator": None, "Type": None})
    return out.getvalue()


def _plot(panel: Axes, series: list[list[Line]], operation: str) -> None:
    labels: list[tuple[str, Point, str]] = []
    for lines, (name, marker, colour, filling) in zip(series, SERIES, strict=True):
        stacks = [line.sizes["stack"] / 1000 for line in lines]
        cycles = [line.cycles[operation] / 1e6 for line in lines]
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
