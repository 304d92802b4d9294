"""Generates reports in the world's 200 largest cities, and map views of them."""

import csv
import math
import random
import time
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

TOWNS = Path("/usr/share/libtimezonemap/ui/cities15000.txt")
CITIES = 200
SCATTER_KM = 3
KM_A_DEGREE = 111.195
YEAR = 365 * 86_400
STATUSES = {"open": 35, "scheduled": 5, "cleaned": 52, "duplicate": 5, "rejected": 3}
KINDS = ["litter", "household waste", "furniture", "building waste", "dog mess", "hazardous"]
STREETS = 2000
SCREEN = (1280, 800)

Position = tuple[float, float]


@dataclass(frozen=True)
class View:
    west: float
    south: float
    east: float
    north: float
    zoom: int

    @property
    def bbox(self) -> str:
        return f"{self.west},{self.south},{self.east},{self.north}"


class Dataset:
    def __init__(self, size: int) -> None:
        self.size = size
        self.rng = random.Random(7)
        rows = [line.split("\t") for line in TOWNS.read_text().splitlines()]
        rows.sort(key=lambda row: -int(row[14]))
        self.cities: list[Position] = [(float(row[4]), float(row[5])) for row in rows[:CITIES]]
        self.weights = [1 / rank for rank in range(1, CITIES + 1)]
        self.streets = [self._street_name() for _ in range(STREETS)]
        self._street_weights = list(accumulate(1 / rank for rank in range(1, STREETS + 1)))
        self.now = int(time.time())

    def _street_name(self) -> str:
        syllables = (self.rng.choice("bdfgklmnprstvz") + self.rng.choice("aeiou") for _ in range(4))
        return "".join(syllables) + self.rng.choice("bdfgklmnprstvz")

    def random_street(self) -> str:
        """A street's name. The commonest is in one report of eight, and the rarest in one of 16,000."""
        return self.rng.choices(self.streets, cum_weights=self._street_weights)[0]

    def random_city(self) -> Position:
        return self.rng.choices(self.cities, self.weights)[0]

    def near(self, city: Position, km: float) -> Position:
        north, east = (self.rng.gauss(0, km) / KM_A_DEGREE for _ in range(2))
        return round(city[0] + north, 6), round(city[1] + east / math.cos(math.radians(city[0])), 6)

    def view(self, centre: Position, zoom: int) -> View:
        """The area that a web map shows on a desktop screen."""
        across, up = (math.pi * pixels / (256 * 2**zoom) for pixels in SCREEN)
        middle = math.asinh(math.tan(math.radians(centre[0])))
        south, north = (round(math.degrees(math.atan(math.sinh(middle + side))), 6) for side in (-up, up))
        west, east = (round(min(max(centre[1] + math.degrees(side), -180), 180), 6) for side in (-across, across))
        return View(west, south, east, north, zoom)

    def write(self, path: Path) -> Path:
        """Writes the reports as CSV in random order of time and place, which is the worst case for an import."""
        rng, now = self.rng, self.now
        statuses = rng.choices(list(STATUSES), list(STATUSES.values()), k=self.size)
        with path.open("w", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["id", "lat", "lon", "title", "created_at", "status", "cleaned_at", "kind", "votes", "bags"])
            for number, city in enumerate(rng.choices(self.cities, self.weights, k=self.size)):
                moment, kind, status = now - rng.randrange(YEAR), rng.choice(KINDS), statuses[number]
                cleaned = min(moment + int(rng.expovariate(1 / 400_000)), now)
                times = [time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(each)) for each in (moment, cleaned)]
                votes = min(int(rng.paretovariate(1.2)) - 1, 100_000)
                title, bags = f"Some {kind} in {self.random_street()}", rng.randint(1, 40)
                facts = [title, times[0], status, times[1] * (status == "cleaned"), kind, votes, bags]
                rows.writerow([number, *self.near(city, SCATTER_KM), *facts])
        return path
