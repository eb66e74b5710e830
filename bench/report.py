"""A run's figures, as a table and as a chart."""

from dataclasses import dataclass
from html import escape

from rich.console import Console
from rich.table import Table


@dataclass(frozen=True)
class Figure:
    measure: str
    value: float
    detail: str = ""
    must: float | None = None
    aim: float | None = None

    def _meets(self, bound):
        # Whether more is better shows in which side of the limit the aim is on.
        return self.value >= bound if self.aim > self.must else self.value <= bound

    @property
    def verdict(self):
        if self.must is None:
            return ""
        return "aim met" if self._meets(self.aim) else "limit met" if self._meets(self.must) else "MISSED"


def ms(seconds):
    return f"{seconds * 1000:.3g} ms"


def show(figures):
    """Returns the exit status."""
    table = Table("Measure", "Result", "Limit", "Aim", "", "From", box=None)
    for figure in figures:
        value = f"{figure.value:,.2f}" if figure.value < 100 else f"{figure.value:,.0f}"
        bounds = ("" if bound is None else f"{bound:g}" for bound in (figure.must, figure.aim))
        table.add_row(figure.measure, value, *bounds, figure.verdict, figure.detail)
    Console(width=170).print(table)
    return int(any(figure.verdict == "MISSED" for figure in figures))


def chart(panels):
    """SVG. `panels` maps a title to its bars, each a name and a value; a panel has a scale of its own."""
    parts, rows = [], max(map(len, panels.values()))
    height = 45 + 26 * rows
    for place, (title, bars) in enumerate(panels.items()):
        left, top = 15 + 400 * (place // 2), 25 + height * (place % 2)
        parts.append(f'<text x="{left}" y="{top}" font-weight="bold">{escape(title)}</text>')
        for row, (name, value) in enumerate(bars.items()):
            y, width = top + 12 + 26 * row, 230 * value / max(bars.values())
            colour = "#1f6feb" if name == "Callgate" else "#9aa4b2"
            label = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
            parts += [
                f'<text x="{left}" y="{y + 14}">{escape(name)}</text>',
                f'<rect x="{left + 85}" y="{y}" width="{width:.1f}" height="19" fill="{colour}"/>',
                f'<text x="{left + 91 + width:.1f}" y="{y + 14}">{label}</text>',
            ]
    size = f'width="{400 * ((len(panels) + 1) // 2)}" height="{2 * height + 5}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *parts, "</svg>", ""])
