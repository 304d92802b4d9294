"""A question that the sweep asks, and who may ask it."""

from dataclasses import dataclass, replace
from enum import IntEnum

from ..server import PROJECT
from .store import Values

PREFIXES = {"api": PROJECT, "page": "/projects/bench"}
# A page sends a stranger to sign in.
REFUSALS = frozenset({303, 401, 403, 404})


class Role(IntEnum):
    STRANGER = 0
    # Signed in and the author of reports, but no member.
    PARTICIPANT = 1
    CONTRIBUTOR = 2
    # An admin too.
    OWNER = 3

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Row:
    # A path and a query, with placeholders for `PREFIXES` and the store's `Values`.
    address: str
    # The lowest role that gets an answer. Lower ones are refused.
    role: Role
    status: int = 200
    # Why the answer may take longer as the store grows, if it may.
    exception: str | None = None

    @property
    def roles(self) -> list[Role]:
        return [role for role in Role if role >= self.role]

    def url(self, values: Values) -> str:
        return self.address.format_map(PREFIXES | values)


def ask(role: Role, *paths: str, by: list[str] | None = None, status: int = 200) -> list[Row]:
    """A row for each path with each query in `by`."""
    return [Row(f"{path}?{query}".rstrip("?"), role, status) for path in paths for query in by or [""]]


def may_grow(reason: str, *groups: list[Row]) -> list[Row]:
    return [replace(row, exception=reason) for rows in groups for row in rows]
