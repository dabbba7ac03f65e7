"""A measured figure, with its baseline and its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    limit: float | None  # None if the baseline that sets it could not be measured
    target: str
    baseline: str = ""
    at_least: bool = False

    @property
    def verdict(self):
        if self.limit is None:
            return "no baseline" if self.target else ""
        return (
            "met"
            if (self.value >= self.limit if self.at_least else self.value <= self.limit)
            else "MISSED"
        )


def against(name, value, unit, factor, baseline_name, baseline):
    """A figure that may be at most `factor` times a baseline."""
    if baseline is None:
        return Figure(name, value, unit, None, f"at most {factor:g} x")
    measured = f"{baseline_name}: {number(baseline)} {unit}"
    target = f"at most {factor:g} x (is {value / baseline:.2f} x)"
    return Figure(name, value, unit, factor * baseline, target, measured)


def number(value):
    return f"{value:.3g}" if value < 1000 else f"{value:.0f}"


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
