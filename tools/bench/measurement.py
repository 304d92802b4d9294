import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Measurement:
    """A measurement, with its target if it has one."""

    name: str
    value: float
    unit: str
    at_least: float = -math.inf
    at_most: float = math.inf

    @property
    def is_met(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        bounds = [("at least", self.at_least), ("at most", self.at_most)]
        target = ", ".join(f"{words} {bound:.5g}" for words, bound in bounds if math.isfinite(bound))
        verdict = f"{'met' if self.is_met else 'MISSED'}: {target}" if target else ""
        return f"{self.name:<52}{self.value:>9.2f} {self.unit:<4}{verdict}".rstrip()
