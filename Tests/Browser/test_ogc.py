import json
from urllib.request import Request

import gis
import pytest
from community import API, found
from harness import fetch, lines_of, run, trigpoint
from owslib.ogcapi.features import Features
from owslib.util import Authentication
from photos import jpeg
from survey import found_survey


@pytest.fixture
def town(server, tmp_path):
    owner = found(server, "litter")
    forms = owner.call("GET", f"{API}/forms")["forms"]
    forms[0]["fields"] += [
        {"key": "depth", "kind": "number"},
        {"key": "wet", "kind": "yes_no"},
        {"key": "seen", "kind": "date"},
    ]
    owner.call("PUT", f"{API}/forms", {"forms": forms})
    rows = [
        f"50,{n / 100},2026-01-{n % 25 + 1:02}T12:00:00Z,{'1.5,yes,2026-01-01' if n == 0 else ',,'}" for n in range(250)
    ]
    (tmp_path / "in.csv").write_text("\n".join(["lat,lon,time,depth,wet,seen", *rows]))
    lines_of(trigpoint("import", tmp_path / "in.csv", "--project", "town", "--publish", "--json", user=owner))
    return owner


def test_gdal_reads_a_project_as_a_layer_with_typed_columns(town, server):
    source = f"OAPIF:{server.url}/ogc"
    summary = run("ogrinfo", "-ro", "-so", source, "town")
    for line in "Feature Count: 250", "depth: Real", "wet: Integer(Boolean)", "seen: String", "created_at: DateTime":
        assert line in summary
    assert len({feature["properties"]["id"] for feature in gis.features(source, "town")}) == 250
    assert len(gis.features(source, "town", "-spat", 0.995, 49, 1.495, 51)) == 50
    assert len(gis.features(source, "town", "-where", "created_at >= '2026-01-24T00:00:00Z'")) == 20
    assert len(gis.features(source, "town", "-where", "created_at < '2026-01-03'")) == 20


def test_owslib_pages_and_filters(town, server):
    service = Features(f"{server.url}/ogc")
    assert service.feature_collections() == ["town"] and service.api()["openapi"].startswith("3.0")
    assert any(name.endswith("conf/oas30") for name in service.conformance()["conformsTo"])
    assert service.collection("town")["extent"]["spatial"]["bbox"] == [[0, 50, 2.49, 50]]
    page = service.collection_items("town", limit=7, datetime_="2026-01-01T00:00:00Z/2026-01-01T23:00:00Z")
    (following,) = [link["href"] for link in page["links"] if link["rel"] == "next"]
    rest = json.loads(fetch(following)[1])
    assert (page["numberReturned"], rest["numberReturned"], [link["rel"] for link in rest["links"]]) == (7, 3, ["self"])
    (first,) = service.collection_items("town", bbox=[-1, 49, 0.001, 51])["features"]
    properties = service.collection_item("town", first["id"])["properties"]
    assert [properties[key] for key in ("depth", "wet", "seen", "kind")] == [1.5, True, "2026-01-01", None]

    items = f"{server.url}/ogc/collections/town/items"
    wrong = [
        "colour=red",
        "bbox=1,2,3",
        "bbox=nan,1,2,3",
        "datetime=../..",
        "datetime=2026-02-01/2026-01-01",
        "limit=0",
    ]
    assert {fetch(f"{items}?{query}")[0] for query in wrong} == {400}
    assert (
        json.loads(fetch(f"{items}?limit=99999&bbox=-200,-95,0,200,95,9&datetime=2026-01-25/..")[1])["numberReturned"]
        == 10
    )


def test_qgis_can_guess_the_types_and_filter_by_time(server, tmp_path):
    """Makes the requests of QGIS 3's qgsoapifprovider.cpp, which has GDAL guess the types. Tests/QGIS runs QGIS."""

    def items(query, headers):
        return fetch(Request(f"{server.url}/ogc/collections/town/items?{query}", headers=headers))[1]

    def titles(query, headers):
        return [one["properties"]["title"] for one in json.loads(items(query, headers))["features"]]

    found_survey(server, tmp_path)
    opening = {"User-Agent": "Mozilla/5.0 QGIS/34400/Debian GNU/Linux 12"}
    loading = opening | {"Cache-Control": "no-cache"}
    (tmp_path / "first.json").write_bytes(items("limit=10", opening))
    guessed = run("ogrinfo", "-ro", "-so", "-al", tmp_path / "first.json")
    for line in "Geometry: Point", "depth: Real", "width: Real", "wet: Integer(Boolean)", "photo_count: Integer":
        assert line in guessed
    # QGIS and GDAL send a filter on any date column as `datetime`.
    for summary in guessed, run("ogrinfo", "-ro", "-so", f"OAPIF:{server.url}/ogc", "town"):
        assert [line.split(":")[0] for line in summary.splitlines() if ": Date" in line] == ["created_at"]

    assert titles("limit=10", loading) == titles("limit=10", {}) == titles("limit=11", opening)[:10]
    before = "datetime=0000-01-01T00:00:00Z%2F2026-02-10"
    assert titles(f"{before}T11:00:00Z", {}) == titles(before, loading) == ["old"]
    assert titles(before, {}) == ["later", "old"]


def test_a_private_project_needs_a_token(server, owner):
    owner.post_photo(jpeg(), latitude=1, longitude=2)
    assert json.loads(fetch(f"{server.url}/ogc/collections")[1])["collections"] == []
    assert fetch(f"{server.url}/ogc/collections/fields/items")[0] == 404
    assert gis.count(f"OAPIF:{server.url}/ogc", "-oo", f"USERPWD=token:{owner.token}") == 1
    # Not `headers`, which OWSLib keeps for every later client in the process.
    service = Features(f"{server.url}/ogc", auth=Authentication("token", owner.token))
    assert service.collection_items("fields")["numberMatched"] == 1
