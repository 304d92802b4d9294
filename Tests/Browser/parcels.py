"""A hundred parcels for the journeys: the corpus's Dutch ones, or generated ones where it is absent."""

import json
import warnings
from statistics import mean

from geographiclib.geodesic import Geodesic
from harness import CORPUS
from land import EDGE, parcel

DUTCH_PARCELS = CORPUS.parent / "tracks/nl-crop-parcels.geojson"


class Parcels:
    """A file of unnamed parcels. `numbers` identifies two of them, and the first is a convex meadow."""

    def __init__(self, file, numbers, hectares):
        self.file, self.numbers, self.hectares = file, numbers, hectares
        self.features = json.loads(file.read_text())["features"]
        (ring,) = self.features[numbers[0] - 1]["geometry"]["coordinates"]
        self.edge_of_meadow = [{"latitude": y, "longitude": x} for x, y in ring[:-1]]
        self.middle_of_meadow = {"latitude": mean(y for _, y in ring[1:]), "longitude": mean(x for x, _ in ring[1:])}

    def west_of_meadow(self, metres):
        corner = min(self.edge_of_meadow, key=lambda corner: corner["longitude"])
        end = Geodesic.WGS84.Direct(corner["latitude"], corner["longitude"], 270, metres)
        return {"latitude": end["lat2"], "longitude": end["lon2"]}


def hundred_parcels(folder):
    if DUTCH_PARCELS.exists():
        return Parcels(DUTCH_PARCELS, numbers=(54, 57), hectares="1.489")
    warnings.warn("The corpus is not beside the repository, so the parcels are generated ones.", stacklevel=1)
    others = [[(x + 110 * (n % 10), y + 110 * (n // 10 + 1)) for x, y in EDGE] for n in range(98)]
    features = [parcel("", corners) for corners in [EDGE, [(-20, 0), (-10, 0), (-10, 100)], *others]]
    file = folder / "parcels.geojson"
    file.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return Parcels(file, numbers=(1, 2), hectares="1")
