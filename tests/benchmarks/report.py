"""What a part of the benchmark found."""

from dataclasses import dataclass, field


@dataclass
class Report:
    title: str
    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)
    note: str = ""
    missed: list[str] = field(default_factory=list)

    def add(self, *cells: str) -> None:
        self.rows.append(list(cells))

    def require(self, met: bool, target: str) -> None:
        if not met:
            self.missed.append(f"{self.title}: {target}")

    def markdown(self) -> str:
        lines = [self.columns, ["---", *["---:"] * (len(self.columns) - 1)], *self.rows]
        table = "\n".join(f"| {' | '.join(cells)} |" for cells in lines) if self.rows else ""
        return "\n\n".join(filter(None, [f"### {self.title}", table, self.note]))
