"""Files that other programs write or read: openpyxl, LibreOffice and GDAL."""

import csv
import datetime
import json
import shutil
import urllib.error
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import openpyxl
import pytest
from community import found
from harness import follow, lines_of, run, trigpoint
from photos import jpeg
from playwright.sync_api import expect

AREAS = "/api/v1/projects/fields"
FORMULAS = ["=1+1", "+1", "@SUM(A1)", "<r><t>x</t></r></is></c><c><f>1+1</f></c><c><is><r></r>"]


def office(file, kind, folder):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, file)


def parcels(folder, names=("Lielā pļava", "Долна нива"), key="name"):
    features = [
        {
            "type": "Feature",
            "properties": {key: name, "crop": "007"},
            "geometry": {"type": "Polygon", "coordinates": [[[x, 57], [x + 0.001, 57], [x, 57.001], [x, 57]]]},
        }
        for x, name in zip([24, 24.01], names, strict=False)
    ]
    (folder / "in.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return folder / "in.geojson"


def zipped(folder):
    return (folder.parent / shutil.make_archive(folder, "zip", folder.parent, folder.name)).read_bytes()


def import_areas(owner, content, query=""):
    try:
        return json.loads(owner.send("POST", f"{AREAS}/area-import?{query}", content))
    except urllib.error.HTTPError as error:
        return json.load(error)


def area_names(owner):
    return [area["properties"]["name"] for area in owner.call("GET", f"{AREAS}/areas")["features"]]


def test_a_workbook_goes_in_and_comes_out_with_typed_cells_and_no_formula(server, tmp_path):
    owner = found(server, "litter", time_zone="Europe/Amsterdam")
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Meldungen")
    sheet.append(["Nr", "Titel", "Datum", "Breitengrad", "Längengrad", "Menge"])
    when = datetime.datetime(2025, 5, 6, 10, 15)
    for number, title in enumerate(FORMULAS):
        sheet.append([number, title, when, 52.0907, 5.1214 + number, 1.5])
        sheet.cell(number + 2, 2).data_type = "s"
    book.save(tmp_path / "made.xlsx")
    command = ["import", tmp_path / "made.xlsx", "--project=town", "--json"]
    assert "and not “Meldungen”" in trigpoint(*command, user=owner).stdout
    assert lines_of(trigpoint(*command, "--sheet=meldungen", user=owner))[0]["added"] == len(FORMULAS)
    assert {each["properties"]["created_at"] for each in owner.reports("town")} == {"2025-05-06T08:15:00.000Z"}

    out = tmp_path / "out.xlsx"
    trigpoint("export", "--project=town", "--format=xlsx", f"--output={out}", user=owner).check_returncode()
    headings, *rows = openpyxl.load_workbook(out).active.iter_rows()
    rows = [{heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows]
    assert not [cell for row in rows for cell in row.values() if cell.data_type == "f"]
    assert {(row["created_at"].value, row["latitude"].value, row["menge"].value) for row in rows} == {
        (when, 52.0907, 1.5)
    }

    office(out, "csv:Text - txt - csv (StarCalc):44,34,76", tmp_path)
    shown = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert sorted(row["title"].strip() for row in shown) == sorted(
        each["properties"]["title"] for each in owner.reports("town")
    )
    assert {row["created_at"] for row in shown} == {"2025-05-06 10:15:00"}

    office(tmp_path / "made.xlsx", "xlsx", tmp_path / "saved")
    (again,) = lines_of(
        trigpoint("import", tmp_path / "saved/made.xlsx", *command[2:], "--sheet=Meldungen", user=owner)
    )
    assert (again["added"], again["changed"], again["known"]) == (0, 0, len(FORMULAS))


@pytest.mark.parametrize("name", ["a.gpkg", "a.gml", "a.gdb", "a.geojson", "a.kmz"])
def test_parcels_come_out_of_any_container(owner, tmp_path, name):
    (folder := tmp_path / "download").mkdir()
    driver = {"a.gdb": ["-f", "OpenFileGDB"], "a.kmz": ["-f", "LIBKML"]}.get(name, [])
    run("ogr2ogr", *driver, "-t_srs", "EPSG:4326" if name == "a.kmz" else "EPSG:3059", folder / name, parcels(tmp_path))
    (folder / "readme.txt").write_text("Parcels")
    assert import_areas(owner, (folder / name).read_bytes() if name == "a.kmz" else zipped(folder))["added"] == 2
    areas = owner.call("GET", f"{AREAS}/areas")["features"]
    assert area_names(owner) == ["Lielā pļava", "Долна нива"] and areas[0]["properties"]["attributes"]["crop"] == "007"
    corners = {(round(x, 6), round(y, 6)) for x, y in areas[0]["geometry"]["coordinates"][0][0]}
    assert corners == {(24, 57), (24.001, 57), (24, 57.001)}


@pytest.mark.parametrize(("encoding", "name"), [("UTF-8", "Lielā pļava"), ("CP1251", "Долна нива")])
def test_a_shapefile_that_declares_no_encoding_is_utf8_or_asked_about(owner, tmp_path, encoding, name):
    (folder := tmp_path / "shapes").mkdir()
    run("ogr2ogr", "-lco", f"ENCODING={encoding}", folder / "a.shp", parcels(tmp_path, [name]))
    (folder / "a.cpg").unlink()
    if encoding != "UTF-8":
        assert import_areas(owner, zipped(folder))["field"] == "encoding"
    assert import_areas(owner, zipped(folder), "" if encoding == "UTF-8" else f"encoding={encoding}")["added"] == 1
    assert area_names(owner) == [name]


def test_gdal_reads_nothing_but_the_uploaded_file(owner, tmp_path):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    secret = parcels(tmp_path, ["Secret"])
    run("ogr2ogr", tmp_path / "a.gml", secret)
    with HTTPServer(("127.0.0.1", 0), Handler) as remote:
        Thread(target=remote.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{remote.server_port}/wfs?SERVICE=WFS&amp;REQUEST=DescribeFeatureType"
        gml = (tmp_path / "a.gml").read_text().replace("Secret", "Own").replace("a.xsd", url)
        assert import_areas(owner, gml.encode())["added"] == 1
        remote.shutdown()
    link = f'<OGRVRTDataSource xmlns:gml="http://www.opengis.net/gml"><OGRVRTLayer name="in"><SrcDataSource>{secret}'
    assert import_areas(owner, f"{link}</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>".encode())["status"] == 422
    assert area_names(owner) == ["Own"] and requests == []


def test_an_invalid_parcel_is_repaired_and_named(owner, tmp_path):
    file = json.loads(parcels(tmp_path).read_text())
    file["features"][1]["geometry"]["coordinates"] = [[[7.5, 51.5], [7.501, 51.501], [7.501, 51.5], [7.5, 51.501]]]
    (warning,) = import_areas(owner, json.dumps(file).encode())["warnings"]
    assert warning.startswith("Feature 2, “Долна нива”: its outline was invalid (self-intersection)")
    assert owner.call("GET", f"{AREAS}/areas")["features"][1]["properties"]["area_m2"] == pytest.approx(3863, abs=5)
    assert import_areas(owner, json.dumps(file).encode())["known"] == 2


def test_the_name_of_parcels_is_chosen_from_their_properties(owner, open_page, tmp_path):
    officer = open_page(owner)
    officer.page.goto("/projects/fields/import-areas")
    officer.page.get_by_label("File").set_input_files(parcels(tmp_path, key="BLOKS"))
    officer.submit("Check the file")
    expect(officer.page.get_by_label("Lielā pļava · Долна нива")).to_be_checked()
    assert area_names(owner) == []
    officer.submit("Import")
    assert area_names(owner) == ["Lielā pļava", "Долна нива"]


def test_the_check_page_asks_maps_and_undoes(server, open_page, tmp_path):
    owner = found(server, "litter")
    table = "Nr;Název;Kdy;Status;lat;lon\n1;Černá skládka;06.05.2025;předáno;50,07;14,43\n"
    (tmp_path / "old.csv").write_bytes(table.encode("cp1250"))
    council = open_page(owner)
    page = council.page
    page.goto("/projects/town/imports")
    page.get_by_label("File").set_input_files(tmp_path / "old.csv")
    council.submit("Check the file")
    expect(page.get_by_role("alert")).to_contain_text("Line 1 is not UTF-8 text")
    page.get_by_label("Encoding").select_option("windows-1250")
    council.submit("Check again")
    expect(page.get_by_role("alert")).to_contain_text("“Kdy” looks like one")
    page.get_by_label("Kdy").select_option("created_at")
    council.submit("Check again")
    page.get_by_label("předáno").select_option("scheduled")
    council.submit("Check again")
    council.submit("Import")
    expect(page.get_by_role("heading", level=1)).to_have_text("1 report added")
    (report,) = (each["properties"] for each in owner.reports("town"))
    assert (report["title"], report["status"], report["created_at"][:10]) == (
        "Černá skládka",
        "scheduled",
        "2025-05-06",
    )

    page.once("dialog", lambda dialog: dialog.accept())
    follow(page.get_by_role("button", name="Undo"))
    expect(page.get_by_text("Undone")).to_be_visible()
    assert owner.reports("town") == []


def test_the_command_finds_an_exports_photos_and_undoes_it(server, tmp_path):
    owner = found(server, "litter")
    (tmp_path / "media").mkdir()
    (tmp_path / "media/1.jpg").write_bytes(jpeg(taken="2025:05:06 10:15:00"))
    (tmp_path / "odk.csv").write_text("KEY,state,spot-Latitude,spot-Longitude,picture\nuuid:1,new,52.1,5.1,1.jpg\n")
    result = trigpoint("import", tmp_path / "odk.csv", "--project=town", "--status=new=scheduled", user=owner)
    assert result.stdout == "Added 1 report.\n" and "“new” becomes scheduled" in result.stderr
    (report,) = (each["properties"] for each in owner.reports("town"))
    assert (len(report["photos"]), report["created_at"][:10], report.get("is_undated")) == (1, "2025-05-06", None)
    assert lines_of(trigpoint("undo-import", "last", "--project=town", "--json", user=owner))[0]["state"] == "undone"
    assert owner.reports("town") == []


def test_upload_reads_sidecars_and_names_and_passes_over_raw_copies(owner, tmp_path):
    (folder := tmp_path / "photos").mkdir()
    long = "a photo with a name that is rather long.jpg"
    for seed, name in enumerate(["gate.jpg", long, "wall(1).jpg", "IMG-20250506-WA0003.jpg"]):
        (folder / name).write_bytes(jpeg(seed=seed))
    (folder / "gate.xmp").write_text(
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description '
        'xmlns:e="http://ns.adobe.com/exif/1.0/" e:GPSLatitude="52,30N" e:GPSLongitude="5,15E"/></rdf:RDF>'
    )
    takeout = {"photoTakenTime": {"timestamp": "1746519300"}, "geoData": {"latitude": 0, "longitude": 0}}
    for name in f"{long}.su.json", "wall.jpg.supplemental-metadata(1).json":
        (folder / name).write_text(json.dumps({**takeout, "description": "Hinge"}))
    (folder / "gate.dng").write_bytes(b"II*\0" + bytes(20))
    lines = lines_of(trigpoint("upload", folder, "--project=fields", "--json", user=owner))
    assert sorted(line["status"] for line in lines) == ["skipped"] + ["uploaded"] * 4

    reports = {each["properties"]["photos"][0]["file_name"]: each for each in owner.reports()}
    assert reports["gate.jpg"]["geometry"]["coordinates"] == [5.25, 52.5]
    for name in long, "wall(1).jpg":
        assert reports[name]["geometry"] is None and reports[name]["properties"]["description"] == "Hinge"
        assert reports[name]["properties"]["taken_local"] == "2025-05-06T08:15:00"
    capture = reports["IMG-20250506-WA0003.jpg"]["properties"]["photos"][0]["capture"]
    assert (capture["taken_local"], capture["time_source"], capture["utc_offset"]) == (
        "2025-05-06T00:00:00",
        "file_name",
        None,
    )
