"""Fills the project `bench`, for benchmarks that do not measure the import."""

from .photos import blank
from .scale import seed
from .scale.dataset import Dataset
from .server import Server


def fill(server: Server, dataset: Dataset) -> None:
    """Imports the dataset's reports, and gives each the same tiny photo."""
    table, photo = dataset.write(server.data / "reports.csv"), server.data / "photo.jpg"
    photo.write_bytes(blank())
    server.add_public_field("id")
    seed.import_reports(server, table, dataset.size)
    seed.add_photos(server, [photo])
    table.unlink()
    photo.unlink()
