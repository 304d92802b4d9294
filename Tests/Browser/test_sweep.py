"""Keeps the rows of the sweep, which `make bench` times, complete and valid."""

import json
import re

import pytest
from harness import PROGRAM
from page_routes import get_patterns

from tools.bench.sweep.row import REFUSALS, Role
from tools.bench.sweep.rows import ROWS
from tools.bench.sweep.site import open_site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for module in ["tools.bench.server", "tools.bench.scale.seed"]:
            patch.setattr(f"{module}.PROGRAM", PROGRAM)
        with open_site(tmp_path_factory.mktemp("sweep"), size=1000) as site:
            yield site


def test_every_get_route_and_page_has_a_row(site):
    operations = json.loads(site.server.get("/api/v1/openapi.json"))["paths"]
    patterns = {path: re.sub(r"\{\w+\}", "[^/]+", path) for path, methods in operations.items() if "get" in methods}
    patterns |= get_patterns()
    assert {"/healthz", "Pages.timeline", "Pages.metrics", "OGC.items", "Open311.item"} <= patterns.keys()

    paths = {row.url(site.values).partition("?")[0].rstrip("/") or "/" for row in ROWS}
    missing = [name for name, pattern in patterns.items() if not any(re.fullmatch(pattern, path) for path in paths)]
    assert missing == [], "add a row to tools/bench/sweep/rows.py"


def test_each_row_is_answered_from_its_role_up_and_refused_below(site):
    """The sweep leaves out the lower roles, so they must not get an answer."""
    answers = [(row, role, site.ask(row, role)[0]) for row in ROWS for role in Role]
    wrong = [
        (row.address, str(role), status)
        for row, role, status in answers
        if status not in ({row.status} if role >= row.role else REFUSALS)
    ]
    assert wrong == []


@pytest.mark.parametrize(
    "path",
    [
        *["reports?q=furniture", "reports?field.kind=hazardous", "reports?located=false", "reports?author=participant"],
        *["bin", "work-list", "releases", "moderation", "moderation?removed=true", "tasks", "rounds", "places", "mail"],
    ],
)
def test_the_store_has_something_in_each_list(site, path):
    page = json.loads(site.server.get(f"/api/v1/projects/bench/{path}"))
    assert len(page.get("features") or page["items"]) >= 2
