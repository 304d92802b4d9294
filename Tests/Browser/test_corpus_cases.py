"""The corpus's small files for kinds of fault, with the results that its README gives."""

import io
import json

import pytest
from harness import CORPUS, lines_of, needs_corpus, trigpoint
from PIL import Image

CASES = CORPUS.parent / "cases"
FIELDS = "/api/v1/projects/fields"
UTRECHT = (52.0907, 5.1214)
# For each table: its options, and each report's position, date or time, and title, newest first.
TABLES = {
    "t01-date-heading.csv": (
        [],
        [((47.6155, -122.341), "2025-11-02T16:45", ""), ((47.6101, -122.3302), "2024-03-14T09:20", "")],
    ),
    "t02-odk/export.csv": ([], [((52.0931, 5.1102), "2025-05-07T10:40", ""), (UTRECHT, "2025-05-06T08:15", "")]),
    "t03-kobo.csv": ([], [(UTRECHT, "2025-05-06T08:14", "")]),
    "t04-epicollect.csv": ([], [(UTRECHT, "2025-05-06T08:15", "Sofa")]),
    "t06-one-column.csv": ([], [((48.8566, 2.3522), "2025-05-06", "Sofa")]),
    "t07-wkt.csv": ([], [((48.8566, 2.3522), "2025-05-06", "Sofa")]),
    "t08-eastings.csv": (["--crs=EPSG:27700"], [((53.79695, -1.54604), "2025-05-06", "Sofa")]),
    "t09-workbook.xlsx": ([], [(UTRECHT, "2025-05-06T10:15", "Sofa")]),
    "t10-trailing-tab.csv": ([], [((47.67, 9.18), "2025-05-07", ""), ((47.66, 9.17), "2025-05-06", "")]),
    "t11-cp1250.csv": (["--encoding=windows-1250"], [((50.0755, 14.4378), "2025-05-06", "Černá skládka u řeky")]),
    "t11-cp1251.csv": (["--encoding=cp1251"], [((42.6977, 23.3219), "2025-05-06", "Сметище до реката")]),
    "t12-stray-control.csv": ([], [((47.66, 9.17), "2025-05-06", "Glass")]),
    "t13-own-language.csv": ([], [((52.52, 13.405), "2025-05-06", "Sofa")]),
    "t15-crs-points.geojson": ([], [((51.5, 7.5), "", "Sofa")]),
    "t16-wrapped.csv": ([], [((-9.4321, 159.9488), "2025-05-06", "Nets on the reef")]),
}

pytestmark = needs_corpus


def near(latitude, longitude):
    return pytest.approx([longitude, latitude], abs=3e-5)


def new_project(user, slug, preset):
    user.call("POST", "/api/v1/projects", {"slug": slug, "preset": preset})
    return slug


def test_tables(owner):
    for number, (name, (options, expected)) in enumerate(TABLES.items()):
        command = [
            "import",
            CASES / name,
            "--json",
            "--project",
            slug := new_project(owner, f"table-{number}", "litter"),
        ]
        if options:
            assert options[0].partition("=")[0] in trigpoint(*command, user=owner).stderr
        lines_of(trigpoint(*command, *options, user=owner))
        for report, (position, time, title) in zip(owner.reports(slug), expected, strict=True):
            assert report["geometry"]["coordinates"] == near(*position), name
            assert report["properties"]["created_at"].startswith(time) and report["properties"]["title"] == title, name

    lines_of(
        trigpoint(
            "import",
            CASES / "t05-fixmystreet.csv",
            "--json",
            "--project",
            new_project(owner, "street", "litter"),
            user=owner,
        )
    )
    found = [(each["properties"]["status"], each["properties"].get("cleaned_at")) for each in owner.reports("street")]
    assert found == [("open", None), ("rejected", None), ("cleaned", "2025-02-06T14:00:00.000Z")]


def test_areas_tasks_and_places(owner):
    def areas(name, query=""):
        path = f"/api/v1/projects/{new_project(owner, name[:3], 'inspection')}"
        owner.send("POST", f"{path}/area-import?{query}", (CASES / name).read_bytes())
        return owner.call("GET", f"{path}/areas")["features"]

    for name, corner in {"a01-crs.geojson": (51.5, 7.5), "a02-datum.geojson": (52.200434, 0.098338)}.items():
        assert areas(name)[0]["geometry"]["coordinates"][0][0][0] == near(*corner)
    for name in "a04-zipped-gpkg.zip", "a05-fields.gml", "a09.kmz":
        assert sum(area["properties"]["area_m2"] for area in areas(name)) == pytest.approx(13_571, abs=1)
    assert areas("a06-utf8-no-cpg.zip")[0]["properties"]["name"] == "Lielā pļava"
    assert areas("a07-cp1251-no-cpg.zip", "encoding=cp1251")[0]["properties"]["name"] == "Долна нива"
    assert areas("a11-bowtie.geojson")[0]["properties"]["area_m2"] > 3000

    owner.send("POST", f"{FIELDS}/task-import", (CASES / "k01-task-dates.csv").read_bytes())
    assert [task["due"] for task in owner.call("GET", f"{FIELDS}/tasks")["items"]] == ["2027-06-30", "2027-04-03"]
    path = f"/api/v1/projects/{new_project(owner, 'town', 'nearby')}"
    assert (
        json.loads(owner.send("POST", f"{path}/place-import", (CASES / "k02-place-degrees.csv").read_bytes()))["added"]
        == 2
    )
    places = [place["geometry"]["coordinates"] for place in owner.call("GET", f"{path}/places")["features"]]
    assert places == [near(52.35861, 4.87556), near(52.37012, 4.89021)]


def test_photos(owner):
    def upload(name):
        lines = lines_of(trigpoint("upload", CASES / name, "--project=fields", "--json", user=owner))
        return [owner.call("GET", f"{FIELDS}/reports/{line['report_id']}") for line in lines]

    def photo(name):
        return upload(name)[0]["properties"]["photos"][0]

    def colours(name, *columns):
        picture = Image.open(io.BytesIO(owner.send("GET", photo(name)["preview_url"])))
        return [picture.getpixel((column, 32)) for column in columns]

    for name in "p01-xmp", "p02-takeout", "p07-caption.jpg", "p12.tif":
        (report,) = upload(name)
        assert report["geometry"]["coordinates"] == near(*UTRECHT)
        assert report["properties"]["description"] == ("" if name == "p12.tif" else "North gate, hinge broken")
    capture = photo("p02-takeout")["capture"]
    assert (capture["taken_local"], capture["utc_offset"]) == ("2025-05-06T10:15:00", "+02:00")
    assert sorted(each["properties"]["taken_local"] for each in upload("p03-names")) == [
        "2025-05-06T00:00:00",
        "2025-05-06T10:15:00",
    ]
    assert [photo(name)["true_heading"] for name in ["p04-drone.jpg", "p05-pano.jpg", "p10-magnetic.jpg"]] == [
        232.5,
        207,
        354.8,
    ]
    assert photo("p06-createdate.jpg")["capture"]["taken_local"] == "2025-05-06T10:15:00"
    iphone = photo("p15-ios18.heic")
    preview = Image.open(io.BytesIO(owner.send("GET", iphone["preview_url"])))
    assert preview.width / preview.height == pytest.approx(2566 / 3313, abs=0.01) and preview.entropy() > 5
    assert colours("p14-adobe-rgb.jpg", 48)[0] == pytest.approx((78, 161, 85), abs=4)
    grey, white, red = colours("p13-hdr-pq.avif", 32, 96, 160)
    assert 100 < min(grey) <= max(grey) < 135 and min(white) > 235 and red[0] > 200 and max(red[1:]) < 60
