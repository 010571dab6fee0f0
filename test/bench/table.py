"""The benchmarks' report, in Markdown."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)
    not_measured: list[str] = field(default_factory=list)

    def markdown(self) -> str:
        lines = [f"## {self.title}"]
        if self.rows:
            widths = [max(map(len, cells)) for cells in zip(self.header, *self.rows)]
            rule = ["-" * width for width in widths]
            lines.append("")
            for row in (self.header, rule, *self.rows):
                lines.append(f"| {' | '.join(map(str.ljust, row, widths))} |")
        if self.not_measured:
            lines += ["", "Not measured:", *(f"- {n}" for n in self.not_measured)]
        return "\n".join(lines) + "\n"
