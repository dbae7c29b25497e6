"""A study's results as one self-contained HTML page, and as JSON."""

import base64
import io
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from html import escape
from itertools import zip_longest
from pathlib import Path
from typing import Any

from motjuste.storage.files import write_text

Cell = str | int | float | None
_STYLE = """
body { font: 16px/1.55 system-ui, sans-serif; color: #1f2933; background: #fff;
       max-width: 66rem; margin: 2.5rem auto; padding: 0 1rem }
h1 { font-size: 1.7rem } h2 { font-size: 1.15rem; margin: 2.6rem 0 .3rem }
p, dt { color: #52606d } p { margin: .3rem 0 .9rem; max-width: 52rem }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1.2rem } dd { margin: 0 }
div { overflow-x: auto } img { max-width: 100% }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .9rem; text-align: right; border-bottom: 1px solid #e4e7eb }
th { border-bottom: 2px solid #9aa5b1 } tr > :first-child { text-align: left; padding-left: 0 }
.words { text-align: left }
"""


@dataclass(frozen=True)
class Plot:
    """Lines over shared x values, numbers or names. `levels` are drawn as dashed horizontals."""

    x_label: str
    y_label: str
    x: Sequence[float] | Sequence[str]
    lines: Mapping[str, Sequence[float | None]]
    levels: Mapping[str, float]


@dataclass(frozen=True)
class Section:
    """One analysis: how it was done, its table with so many decimal `digits`, and its plots."""

    key: str
    title: str
    method: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    plots: Sequence[Plot] = ()
    digits: int = 1


@dataclass(frozen=True)
class Report:
    """A study."""

    title: str
    setup: Mapping[str, Cell]
    sections: Sequence[Section]

    def to_dict(self) -> dict[str, Any]:
        """The report as JSON values, with each row keyed by its header."""
        sections = {
            part.key: {
                "title": part.title,
                "method": part.method,
                "rows": [dict(zip(part.header, row, strict=True)) for row in part.rows],
                "plots": [asdict(plot) for plot in part.plots],
            }
            for part in self.sections
        }
        return {"title": self.title, "setup": dict(self.setup), "sections": sections}

    def save(self, path: Path) -> None:
        """Write the page to `path`, and the JSON beside it."""
        write_text(path.with_suffix(".json"), json.dumps(self.to_dict(), indent=1))
        setup = "".join(f"<dt>{escape(k)}</dt><dd>{_cell(v)}</dd>" for k, v in self.setup.items())
        write_text(
            path,
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{escape(self.title)}</title><style>{_STYLE}</style>"
            f"<h1>{escape(self.title)}</h1><dl>{setup}</dl>"
            f"{''.join(map(_section, self.sections))}</html>\n",
        )


def draw(plot: Plot) -> bytes:
    """A plot as SVG."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"svg.hashsalt": "motjuste", "font.size": 10, "text.parse_math": False}):
        figure = Figure(figsize=(6.4, 3.1), layout="constrained")
        axes = figure.subplots()
        for name, values in plot.lines.items():
            points = [math.nan if value is None else value for value in values]
            axes.plot(plot.x[: len(points)], points, marker="o", markersize=4, label=name)
        for name, level in plot.levels.items():
            axes.axhline(level, linestyle="--", linewidth=1, color="#52606d", label=name)
        axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
        if all(isinstance(value, int) for value in plot.x):
            axes.set_xticks(plot.x)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e4e7eb")
        figure.legend(frameon=False, loc="outside upper center", ncols=3)
        image = io.BytesIO()
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return image.getvalue()


def _cell(value: Cell, digits: int = 1) -> str:
    if isinstance(value, float):
        return f"{value:.{digits}f}"
    return "–" if value is None else f"{value:,}" if isinstance(value, int) else escape(value)


def _section(section: Section) -> str:
    words = [any(isinstance(c, str) for c in column) for column in zip(*section.rows, strict=True)]

    def line(tag: str, cells: Sequence[Cell]) -> str:
        return "<tr>{}</tr>".format(
            "".join(
                f"<{tag}{' class=words' * left}>{_cell(cell, section.digits)}</{tag}>"
                for cell, left in zip_longest(cells, words, fillvalue=False)
            )
        )

    rows = line("th", section.header) + "".join(line("td", row) for row in section.rows)
    images = "".join(
        f'<p><img alt="{escape(f"{plot.y_label} by {plot.x_label}")}" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(draw(plot)).decode()}"></p>'
        for plot in section.plots
    )
    return (
        f"<h2>{escape(section.title)}</h2><p>{escape(section.method)}</p>"
        f"<div><table>{rows}</table></div>{images}"
    )
