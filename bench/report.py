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
    at_most: float | None = None
    at_least: float | None = None

    @property
    def limit(self):
        if self.at_most is not None:
            return f"at most {self.at_most:,g}"
        return "" if self.at_least is None else f"at least {self.at_least:,g}"

    @property
    def missed(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


def ms(seconds):
    return f"{seconds * 1000:.3g} ms"


def show(figures):
    """Returns the exit status."""
    table = Table("Measure", "Result", "Limit", "", "From", box=None)
    for figure in figures:
        value = f"{figure.value:,.2f}" if figure.value < 100 else f"{figure.value:,.0f}"
        table.add_row(figure.measure, value, figure.limit, "MISSED" if figure.missed else "", figure.detail)
    Console(width=170).print(table)
    return int(any(figure.missed for figure in figures))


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
