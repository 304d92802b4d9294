import csv
import hashlib
import io
import json
import sqlite3
import subprocess
import urllib.error
import uuid
import zipfile
from contextlib import closing

import gis
import pytest
from community import API, RING, add_land, found, post, release_all
from harness import PROGRAM, Server, eventually, fetch, lines_of, run, trigpoint
from phone import only_photo
from photos import jpeg
from PIL import Image
from playwright.sync_api import expect

NOTE = '=1+1 é 中 & <b> "x"; y\nsecond line'


def export(user, folder, name, *options, project="town"):
    kind = name.partition(".")[0]
    result = trigpoint("export", "--project", project, "--format", kind, "--output", folder / name, *options, user=user)
    assert result.returncode == 0, result.stderr
    return folder / name


def rows_of(text, delimiter=","):
    return list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.fixture
def town(server):
    owner = found(server, "litter")
    post(owner, "@Sofa", description=NOTE, fields={"kind": "furniture", "depth": -1.5, "id": "7"})
    post(owner, "Tyres", seed=1, latitude=0.00001, longitude=180, fields={"kind": "../con"})
    owner.post_photo(jpeg(seed=2), "town", title="Nowhere")
    add_land(owner)
    return owner


def test_gdal_and_gpsbabel_read_every_format_and_layer(town, tmp_path):
    names = ["geojson.geojson", "csv.csv", "kml.kml", "kmz.kmz", "gpkg.gpkg", "shp.shp.zip", "gpx.gpx"]
    files = {name.partition(".")[0]: export(town, tmp_path, name) for name in names}
    assert {kind: gis.count(file) for kind, file in files.items()} == dict.fromkeys(files, 3) | {"gpx": 2}
    assert (gis.gpsbabel_count(files["gpx"], "gpx"), gis.gpsbabel_count(files["kml"], "kml")) == (2, 2)
    for kind in "geojson", "gpkg":
        sofa = gis.features(files[kind])[-1]
        assert sofa["geometry"]["coordinates"] == [4.875, 52.375]
        assert [sofa["properties"][key] for key in ("description", "depth", "field_id")] == [NOTE, -1.5, "7"]
    assert gis.features(files["gpx"], "waypoints")[-1]["properties"]["desc"] == NOTE
    assert "é 中 &amp; &lt;b&gt;" in files["kml"].read_text()
    with zipfile.ZipFile(files["kmz"]) as kmz:
        assert [f"&quot;{name}&quot;" in kmz.read("doc.kml").decode() for name in kmz.namelist()[1:]] == [True] * 3

    for layer, points in ("paths", 5), ("areas", 9):
        for name in names:
            file = export(town, tmp_path, name, "--layer", layer)
            (feature,) = gis.features(file, *["tracks"] * name.endswith("gpx"))
            assert json.dumps(feature["geometry"]["coordinates"]).count("52.") == points, name
        assert gis.gpsbabel_count(file, "gpx", "-t") == points
    assert gis.count(export(town, tmp_path, "shp.shp.zip", "--search", "nothing")) == 0


def test_csv_holds_no_formula_and_filters_and_privacy_apply(town, server, tmp_path):
    text = export(town, tmp_path, "csv.csv", "--field", "kind=furniture").read_bytes()
    (row,) = rows_of(text)
    assert text.startswith(b"\xef\xbb\xbf")
    assert (row["title"], row["description"], row["depth"]) == ("'@Sofa", "'" + NOTE, "-1.5")
    (row,) = rows_of(export(town, tmp_path, "csv.csv", "--semicolons", "--bbox", "4,52,5,53").read_bytes(), ";")
    assert (row["depth"], row["latitude"]) == ("-1,5", "52,375")

    forms = town.call("GET", f"{API}/forms")["forms"]
    forms[0]["fields"].append({"key": "depth", "kind": "number", "is_private": True})
    town.call("PUT", f"{API}/forms", {"forms": forms})
    community = town.call("GET", API)["settings"].get("community") or {"feed_order": "ranked", "flag_threshold": 3}
    town.call("PATCH", API, {"community": community | {"rounding_m": 5000}})
    release_all(town)
    for kind in "csv", "geojson", "kml", "gpx":
        status, text = fetch(f"{server.url}{API}/export?format={kind}")
        assert status == 200 and b"Sofa" in text and b"depth" not in text and b"52.375" not in text
    assert {fetch(f"{server.url}{API}/export?format={kind}")[0] for kind in ("zip", "archive", "gpx&layer=paths")} == {
        401
    }


def test_a_mistyped_status_or_field_is_pointed_out(town, tmp_path):
    def warnings(status, field, *filters):
        options = ["--format", "zip", "--output", tmp_path / "a.zip", "--status", status, "--folder-field", field]
        result = trigpoint("export", "--project", "town", *options, *filters, user=town)
        assert result.returncode == 0
        return result.stderr.splitlines()

    assert warnings("open", "kind") == warnings("cleaned", "status", "--field", "size=large") == []
    status, *fields = warnings("opne", "knid", "--field", "szie=large")
    assert status.startswith('The project has no status "opne". It has: open, ')
    assert fields == [f'No form of the project has a field "{key}". They have: kind, size.' for key in ("knid", "szie")]


def test_the_console_exports_originals_in_folders_with_an_index(town, open_page):
    page = open_page(town).page
    page.goto("/projects/town?located=true")
    page.get_by_role("link", name="Export").first.click()
    expect(page.get_by_text("2 reports that match your filters")).to_be_visible()
    page.get_by_label("Originals in a ZIP").select_option(label="In folders by Kind")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the originals").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        index = rows_of(archive.read("index.csv"))
        assert [(row["title"], row["file"].split("/")[0]) for row in index] == [
            ("Tyres", "con_"),
            ("'@Sofa", "furniture"),
        ]
        assert [hashlib.sha256(archive.read(row["file"])).hexdigest() for row in index] == [
            row["sha256"] for row in index
        ]


def test_all_of_10001_rows_are_exported(server, tmp_path):
    owner = found(server, "litter")
    (tmp_path / "in.csv").write_text("id,lat,lon\n" + "".join(f"{n},50,{n / 1000}\n" for n in range(10_001)))
    lines_of(trigpoint("import", tmp_path / "in.csv", "--project", "town", "--json", user=owner))
    rows = rows_of(export(owner, tmp_path, "csv.csv").read_bytes())
    assert sorted(int(row["field_id"]) for row in rows) == list(range(10_001))
    assert len(json.loads(export(owner, tmp_path, "geojson.json").read_text())["features"]) == 10_001


def refusal(user, path, body):
    with pytest.raises(urllib.error.HTTPError) as caught:
        user.send("POST" if body else "GET", path, body)
    return json.load(caught.value)["detail"]


def test_parcels_come_in_from_any_coordinate_system(owner, tmp_path):
    source, path = tmp_path / "in.geojson", "/api/v1/projects/fields/area-import"
    for number, (name, system) in enumerate([("dutch.gpkg", "EPSG:28992"), ("utm.shp.zip", "EPSG:32631")]):
        properties = {"name": f"Pré {number}"}
        source.write_text(
            json.dumps(
                {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [RING]}}
            )
        )
        run("ogr2ogr", "-t_srs", system, tmp_path / name, source)
        file, query = (tmp_path / name).read_bytes(), ""
        if name.endswith(".shp.zip"):
            # GDAL writes Latin-1 under a header that says only “ANSI”.
            assert "encoding" in refusal(owner, path, file)
            query = "?encoding=windows-1252"
        assert json.loads(owner.send("POST", path + query, file))["added"] == 1
        area = owner.call("GET", "/api/v1/projects/fields/areas")["features"][number]
        assert area["properties"]["name"] == properties["name"]
        assert sorted([round(x, 6), round(y, 6)] for x, y in area["geometry"]["coordinates"][0][0][1:]) == sorted(
            RING[1:]
        )

    with zipfile.ZipFile(tmp_path / "utm.shp.zip") as whole, zipfile.ZipFile(tmp_path / "bare.zip", "w") as bare:
        for name in whole.namelist():
            if not name.endswith(".prj"):
                bare.writestr(name, whole.read(name))
        assert "into one ZIP" in refusal(
            owner, path, whole.read(next(n for n in whole.namelist() if n.endswith(".shp")))
        )
    assert "add the Shapefile’s .prj" in refusal(owner, path + query, (tmp_path / "bare.zip").read_bytes())
    assert (
        json.loads(owner.send("POST", f"{path}{query}&crs=EPSG:32631", (tmp_path / "bare.zip").read_bytes()))["known"]
        == 1
    )


def test_without_gdal_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with Server(tmp_path / "data", store=[]) as server:
        assert "gdal-bin" in refusal(found(server, "litter"), f"{API}/export?format=gpkg", None)


def test_a_project_moves_to_another_server_whole_and_still_signed(server, owner, open_phone, tmp_path):
    api = "/api/v1/projects/fields"
    owner.call("PATCH", api, {"features": {"comments": True, "votes": True}})
    phone = open_phone().sign_in(owner)
    phone.shoot()
    phone.send()
    report, photo = only_photo(owner)
    add_land(owner, api)
    task = owner.call("POST", f"{api}/tasks", {"name": "Gate", "assignee": "owner"})
    owner.call("POST", f"{api}/tasks/{task['id']}/steps", {"step": "provide", "reports": [report["id"]]})
    owner.call("PUT", f"{api}/reports/{report['id']}/comments/{uuid.uuid4()}", {"text": "Mended"})
    binned = owner.post_photo(jpeg(seed=5), title="Binned")
    owner.call("DELETE", f"{api}/reports/{binned['id']}")
    eventually(lambda: "worst_finding" in owner.call("GET", f"{api}/tasks/{task['id']}"))
    archive = export(owner, tmp_path, "archive.zip", project="fields")
    with zipfile.ZipFile(archive) as contents:
        assert b"argon2" not in contents.read("project.sqlite")
        with zipfile.ZipFile(tmp_path / "altered.zip", "w") as altered:
            for name in contents.namelist():
                altered.writestr(name, contents.read(name) + b"x" * name.startswith("originals"))

    with Server(tmp_path / "other") as other:
        admin = other.add_user("admin", "--admin")
        admin.call("POST", "/api/v1/projects", {"slug": "first", "preset": "inspection"})
        admin.post_photo(jpeg(seed=9), "first")
        assert (
            "has been altered"
            in trigpoint("import", tmp_path / "altered.zip", "--project", "fields", user=admin).stderr
        )
        (tmp_path / "cut.zip").write_bytes(archive.read_bytes()[:-200])
        assert "cut short" in trigpoint("import", tmp_path / "cut.zip", "--project", "fields", user=admin).stderr
        (outcome,) = lines_of(trigpoint("import", archive, "--project", "fields", "--json", user=admin))
        assert (outcome["reports"], outcome["newcomers"]) == (2, ["owner"])
        lists = [
            "reports",
            "reports?q=photo",
            "bin",
            "tasks",
            "areas",
            "paths",
            "devices",
            "forms",
            "events",
            "clusters",
        ]
        for path in [*lists, f"reports/{report['id']}/comments", f"tasks/{task['id']}/steps"]:
            assert admin.call("GET", f"{api}/{path}") == owner.call("GET", f"{api}/{path}"), path
        assert hashlib.sha256(admin.send("GET", photo["original_url"])).hexdigest() == photo["sha256"]
        assert Image.open(io.BytesIO(admin.send("GET", photo["thumbnail_url"]))).width == 400
        assert (
            "1 signed by an enrolled device"
            in trigpoint("verify", export(admin, tmp_path, "evidence.zip", project="fields")).stdout
        )
        assert "already" in trigpoint("import", archive, "--project", "again", user=admin).stderr
        with closing(sqlite3.connect(other.data / "trigpoint.sqlite")) as store:
            assert store.execute("PRAGMA foreign_key_check").fetchall() == []


def test_a_track_places_the_photos_of_a_camera_without_gps(owner, tmp_path):
    (tmp_path / "walk.gpx").write_text(
        '<gpx version="1.1"><trk><trkseg><trkpt lat="50" lon="4"><time>2026-05-01T10:00:00Z</time></trkpt>'
        '<trkpt lat="50.004" lon="4.008"><time>2026-05-01T10:04:00Z</time></trkpt></trkseg></trk></gpx>'
    )
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = "2026:05:01 12:01:30"
    Image.new("RGB", (64, 64)).save(tmp_path / "a.jpg", exif=exif)
    command = ["upload", tmp_path / "a.jpg", "--project", "fields", "--track", tmp_path / "walk.gpx"]
    missed = trigpoint(*command, user=owner)
    assert missed.returncode == 1 and "Check --clock-offset" in missed.stdout + missed.stderr and owner.reports() == []
    assert trigpoint(*command, "--clock-offset", "+2:00:30", user=owner).returncode == 0
    (report,) = owner.reports()
    assert report["geometry"]["coordinates"] == pytest.approx([4.002, 50.001])
    assert report["properties"]["position_source"] == "track"


@pytest.fixture
def sqlite_server(tmp_path):
    with Server(tmp_path / "data", store=[]) as server:
        yield server


def test_a_filtered_export_waits_until_the_index_is_complete(sqlite_server, tmp_path):
    server = sqlite_server
    owner = found(server, "litter")
    post(owner, "Sofa", fields={"kind": "furniture"})
    with closing(sqlite3.connect(server.data / "trigpoint.sqlite", isolation_level=None)) as store:
        # Simulate a report after a large import: not indexed, and with its job not yet due.
        store.executescript("""
            DELETE FROM report_values; DELETE FROM report_texts;
            INSERT INTO report_grams (report_grams) VALUES ('delete-all');
            INSERT INTO jobs (kind, payload, attempts, created_at, run_at)
            VALUES ('index_reports', '{"first":1,"last":1}', 0, 0, 1 << 50);
        """)
        command = [PROGRAM, "export", "--project=town", "--format=csv", "--field=kind=furniture"]
        command += [f"--output={tmp_path}/out.csv", f"--server={owner.url}", f"--token={owner.token}"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as client:
            note = client.stderr.readline()
            store.execute("UPDATE jobs SET run_at = 0")
    assert "Waiting" in note and client.returncode == 0
    assert "Sofa" in (tmp_path / "out.csv").read_text()
