"""t against time, in panels side by side."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from scripts.leakage.verdict import Assessment

_COLUMNS, _CLIP = 1200, 100


def save(
    path: Path,
    title: str,
    panels: Sequence[tuple[str, Assessment]],
    source: str = "simulated leakage",
) -> None:
    figure = Figure(figsize=(6 * len(panels), 3.2), layout="constrained")
    figure.suptitle(f"{title} ({source})")
    for number, (caption, result) in enumerate(panels, 1):
        axes = figure.add_subplot(1, len(panels), number)
        axes.set_title(f"{caption}, {result.traces:,} traces", fontsize="medium")
        _draw(axes, result)
    figure.savefig(path, dpi=80)


def _draw(axes: Axes, result: Assessment) -> None:
    """Each column spans the least and the greatest t of its samples."""
    edges = np.unique(np.linspace(0, len(result.t), _COLUMNS, endpoint=False).astype(np.intp))
    layers = [(result.apart, "0.8", "public input, set apart"), (~result.apart, "tab:blue", "")]
    for chosen, colour, label in layers:
        if chosen.any():
            t = np.where(chosen, result.t, 0).clip(-_CLIP, _CLIP)
            low, high = np.minimum.reduceat(t, edges), np.maximum.reduceat(t, edges)
            axes.vlines(edges, low, high, colors=colour, linewidth=0.8, label=label)
    for sign in (1, -1):
        axes.axhline(sign * result.threshold, color="tab:red", linewidth=0.8)
    reach = min(_CLIP, max(2 * result.threshold, 1.1 * result.largest))
    for number, (stage, start) in enumerate(result.stages.items()):
        axes.axvline(start, color="black", linewidth=0.5)
        axes.text(start, reach * (0.88 - 0.12 * (number % 3)), f" {stage}", fontsize="x-small")
    axes.set(xlabel="sample", ylabel="t", ylim=(-reach, reach), xmargin=0.01)
    if result.apart.any():
        axes.legend(loc="lower right", fontsize="x-small")
