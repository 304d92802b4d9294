"""A running server with the sweep's store."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tools.cluster.postgres import Postgres

from ..client import Client
from ..server import Server
from . import store
from .row import Role, Row


@dataclass(frozen=True)
class Site:
    server: Server
    values: store.Values

    def ask(self, row: Row, role: Role) -> tuple[int, bytes]:
        """Returns the status and the body. It asks for HTML as a browser does, which makes pages count unread news."""
        url = row.url(self.values)
        accepted = "*/*" if url.startswith(("/api/v1", "/ogc", "/open311")) else "text/html"
        return Client(self.server, self.values.get(str(role))).send("GET", url, headers={"Accept": accepted})


@contextmanager
def open_site(data: Path, size: int, on_postgres: bool = False) -> Iterator[Site]:
    """Serves the store in the folder, and seeds it first if it is new. PostgreSQL gets a copy, for this run only."""
    with ExitStack() as stack:
        server = stack.enter_context(Server(data, preset="litter"))
        site = Site(server, store.prepare(server, size))
        if on_postgres:
            server.stop()
            database = stack.enter_context(Postgres(shared_buffers="4GB", max_wal_size="8GB"))
            stack.callback((data / "moved").unlink, missing_ok=True)
            server.run("migrate", "--database", database.url)
            database.query("VACUUM ANALYZE; CHECKPOINT")
            server.start("--database", database.url)
            stack.callback(server.stop)
        yield site
