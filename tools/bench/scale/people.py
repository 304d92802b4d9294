"""Gives the imported reports authors, holds some back, and describes who asks about them."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from ..server import PASSWORD, PROJECT, Server

AUTHORS = 200
ROUNDING_M = 100
# SQL over a row's `id`, for the store and the baselines alike. The contributor who asks is author 0.
AUTHOR, IS_REMOVED, AWAITS_RELEASE = f"id % {AUTHORS}", "id % 101 = 0", "id % 37 = 0"


@dataclass(frozen=True)
class Role:
    name: str
    token: str | None
    # Conditions on the baselines' table: for the reports that the role sees, and those whose content it sees.
    sees: str
    sees_in_full: str = "TRUE"
    is_rounded: bool = False


class People:
    def __init__(self, server: Server) -> None:
        self.server = server
        server.run("user", "add", "author0", "--password-stdin", text=PASSWORD)
        server.send_json("PUT", f"{PROJECT}/members/author0", {"role": "contributor"})
        self.token = server.run("token", "create", "author0")
        server.stop()
        removed = self._assign_authors()
        server.start()
        for report in removed:
            server.send_json("POST", f"{PROJECT}/reports/{report}/ruling", {"action": "remove"}, expected=204)

    def roles(self) -> Iterator[Role]:
        """Yields each role while the project has the settings for it. Afterwards it has its own again."""
        yield Role("stranger", None, "NOT removed", "NOT awaits_release")
        yield Role("contributor", self.token, "(NOT removed OR author = 0)")
        yield Role("owner", self.server.token, "TRUE")
        with self._settings(*({"is_public": not on, "features": {"own_reports_only": on}} for on in (True, False))):
            yield Role("own reports only", self.token, "author = 0")
        with self._settings(*({"community": {"rounding_m": metres}} for metres in (ROUNDING_M, None))):
            yield Role("rounded", None, "NOT removed", "NOT awaits_release", is_rounded=True)

    @contextmanager
    def _settings(self, changed: object, restored: object) -> Iterator[None]:
        self._edit(changed)
        yield
        self._edit(restored)

    def _edit(self, edit: object) -> None:
        self.server.send_json("PATCH", PROJECT, edit)
        self.server.wait_for_pictures()

    def _assign_authors(self) -> list[str]:
        """Returns the ids of the reports to remove. Only the server can do that, because its map index changes."""
        with closing(sqlite3.connect(self.server.store)) as database, database:
            database.execute("PRAGMA cache_size = -1000000")
            database.executemany(
                "INSERT INTO users (id, name, name_key, is_admin, created_at) VALUES (?, ?2, ?2, 0, 0)",
                [(str(uuid.uuid4()), f"author{number}") for number in range(1, AUTHORS)],
            )
            rows = """(SELECT key, id AS report, CAST(fields ->> 'id' AS INTEGER) AS id FROM reports
                WHERE deleted_at IS NULL)"""
            database.execute(
                f"""
                UPDATE reports SET author_id = (SELECT id FROM users WHERE name_key = 'author' || dressed.author),
                    awaits_release = dressed.awaits
                FROM (SELECT key, {AUTHOR} AS author, {AWAITS_RELEASE} AS awaits FROM {rows}) AS dressed
                WHERE dressed.key = reports.key
                """
            )
            return [report for (report,) in database.execute(f"SELECT report FROM {rows} WHERE {IS_REMOVED}")]
