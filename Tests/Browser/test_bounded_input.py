"""Small files that would take much memory or time are read within the caps, or refused."""

import io
import json
import math
import time
import urllib.error
import urllib.parse
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from capped import capped_server
from community import API, found
from harness import eventually, fetch, run
from PIL import Image


@pytest.fixture
def server(tmp_path):
    with capped_server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def town(server):
    return found(server, "litter", features={"hold_for_release": False, "areas": True, "places": True, "tasks": True})


def refusal(action):
    with pytest.raises(urllib.error.HTTPError) as caught:
        action()
    return caught.value.code, json.load(caught.value)["detail"]


def picture(folder, width, height, suffix):
    """A black picture. libvips writes it line by line, where Pillow would hold it all."""
    path = folder / f"{width}{suffix}"
    run("vips", "black", path, width, height, "--bands", 3)
    return (folder / path.name.partition("[")[0]).read_bytes()


def declaring(jpeg, width, height):
    """The progressive JPEG with another size in its header."""
    start = jpeg.index(b"\xff\xc2") + 5
    return jpeg[:start] + height.to_bytes(2) + width.to_bytes(2) + jpeg[start + 4 :]


def post(town, photo):
    return town.post_photo(photo, "town", latitude=50, longitude=14)["properties"]["photos"][0]


def preview_size(town, photo):
    return Image.open(io.BytesIO(town.send("GET", photo["preview_url"]))).size


def test_large_photos_take_turns_and_one_that_can_never_fit_is_refused(town, tmp_path):
    progressive = picture(tmp_path, 10_000, 7000, ".jpg[interlace]")
    code, detail = refusal(lambda: post(town, declaring(progressive, 14_000, 14_000)))
    assert code == 413 and "MB of memory to decode, and this server has 288 MB" in detail

    files = [progressive, progressive + b"\0", picture(tmp_path, 16_320, 12_240, ".jpg")]
    files.append(picture(tmp_path, 8064, 6048, ".heic[effort=0]"))
    photos = [post(town, file) for file in files]
    with ThreadPoolExecutor() as pool:
        sizes = list(pool.map(lambda photo: preview_size(town, photo), photos))
    assert sizes == [(1600, 1120), (1600, 1120), (2040, 1530), (1600, 1200)]


def test_a_photo_that_needs_more_than_estimated_gets_more_or_is_stopped_and_kept(town, tmp_path):
    one_tile = picture(tmp_path, 4096, 4096, ".tif[tile,tile-width=4096,tile-height=4096,compression=deflate]")
    assert preview_size(town, post(town, one_tile)) == (1600, 1600)

    # libvips does not tell 4:2:2 from 4:2:0, which takes a quarter less.
    small = io.BytesIO()
    Image.new("RGB", (64, 64)).save(small, "JPEG", progressive=True, subsampling="4:2:2")
    large = declaring(small.getvalue(), 9600, 8400)
    photo = post(town, large)
    code, detail = refusal(lambda: preview_size(town, photo))
    assert code == 422 and "more than the 288 MB of memory" in detail
    assert town.send("GET", photo["original_url"]) == large


def zipped(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as writer:
        for name, text in files.items():
            writer.writestr(name, text)
    return archive.getvalue()


def kmz(content, method=zipfile.ZIP_DEFLATED):
    return zipped({"doc.kml": f"<kml>{content}</kml>"}, method)


def placemark(corners, data=""):
    ring = f"<outerBoundaryIs><LinearRing><coordinates>{corners}</coordinates></LinearRing></outerBoundaryIs>"
    return f"<Placemark>{data}<Polygon>{ring}</Polygon></Placemark>"


def values(count, length):
    return "".join(f'<SimpleData name="{index}">{"x" * length}</SimpleData>' for index in range(count))


def polygon(corners, properties="{}"):
    geometry = f'{{"type":"Polygon","coordinates":[[{corners}]]}}'
    return f'{{"type":"Feature","properties":{properties},"geometry":{geometry}}}'.encode()


def star(count):
    """A ring in which every edge crosses nearly every other."""
    turns = (index * (count // 2) / count * 2 * math.pi for index in range(count))
    return ",".join(f"[{14 + math.cos(turn) / 100},{50 + math.sin(turn) / 100}]" for turn in turns)


TRIANGLE = "4,52 4.1,52 4.1,52.1"
FILES = {
    "long text": (lambda: kmz(placemark("1,1 " * 12_000_000)), "more than 16 MB of text"),
    "many corners in KML": (lambda: kmz(placemark("1,1 " * 3_900_000)), "more than 250000 positions"),
    "many corners in JSON": (lambda: polygon("[1,1]," * 3_300_000 + "[1,1]"), "more than 250000 positions"),
    "many values": (lambda: polygon("[1,1]", '{"a":[' + "1," * 7_000_000 + "1]}"), "too many values"),
    "long properties": (lambda: kmz(placemark(TRIANGLE, values(100, 1_000_000))), "more than 16 MB in one feature"),
    "many attributes": (lambda: kmz("<a " + " ".join(f'a{n}=""' for n in range(800_000)) + "/>"), "tag of more than"),
    "many files": (lambda: zipped({f"{n}.kml.txt": "" for n in range(100_000)}), "lists too many files"),
    "wide window": (lambda: kmz(f"<a>{'x' * 100_000}</a>" * 340, zipfile.ZIP_LZMA), "compressed with Deflate"),
}


@pytest.mark.parametrize("name", FILES)
def test_geodata_is_refused_while_it_is_read(town, name):
    make, cause = FILES[name]
    content = make()
    for route in ["area-import", "place-import"]:
        code, detail = refusal(lambda route=route: town.send("POST", f"{API}/{route}", content))
        assert code == 422 and cause in detail, route


def test_parcels_that_fill_memory_together_or_in_a_repair_are_refused(town):
    heavy = kmz(placemark(TRIANGLE, values(100, 1000)) * 1200)
    assert "need more memory" in refusal(lambda: town.send("POST", f"{API}/area-import", heavy))[1]
    tangled = polygon(star(5001))
    assert "crosses itself too often" in refusal(lambda: town.send("POST", f"{API}/area-import", tangled))[1]


def test_gdal_is_stopped_at_its_share(town):
    corners = "52 4 52.1 4 52 4.1 " * 2_500_000 + "52 4"
    shape = f"<gml:exterior><gml:LinearRing><gml:posList>{corners}</gml:posList></gml:LinearRing></gml:exterior>"
    gml = (
        '<FeatureCollection xmlns:gml="http://www.opengis.net/gml"><gml:featureMember><a><shape>'
        f'<gml:Polygon srsName="EPSG:4326">{shape}</gml:Polygon></shape></a></gml:featureMember></FeatureCollection>'
    )
    code, detail = refusal(lambda: town.send("POST", f"{API}/area-import", zipped({"a.gml": gml})))
    assert code == 409 and "needs more than 192 MB of memory" in detail


def dry_run(town, table):
    path = f"{API}/imports/" + json.loads(town.send("POST", f"{API}/imports", table.encode()))["id"]
    town.call("POST", f"{path}/runs", {"dry_run": True})
    return eventually(lambda: (run := town.call("GET", path))["state"] in ("done", "failed") and run)


def test_a_900_kb_cell_costs_little_and_is_not_repeated(town):
    cell = "1 a " * 225_000
    headed = dry_run(town, f"lat,lon,{cell}\n" + "50,14,a\n" * 100)
    assert headed["state"] == "done" and len(json.dumps(headed)) < 10_000
    for row in [f"{cell},14,a,2020-01-01", f"50,14,{cell},2020-01-01", f"50,14,a,{cell}"]:
        ran = dry_run(town, f"lat,lon,status,date\n50,14,a,2020-01-01\n{row}\n")
        assert "10,000" in json.dumps(ran) or "10000" in json.dumps(ran)
    tasks = f"name,assignee,lat,lon,due\nA,{town.name},50,14,2030-01-01\n" + f"B,{town.name},50,14,{cell}\n" * 10
    code, detail = refusal(lambda: town.send("POST", f"{API}/task-import", tasks.encode()))
    assert code == 422 and "is not a date" in detail and len(detail) < 10_000


def test_wide_tables_sent_together_take_turns(town):
    table = ("name,lat,lon" + ",x" * 997 + "\n" + ("a,50,14" + "," * 997 + "\n") * 7000).encode()
    with ThreadPoolExecutor(5) as pool:
        sent = [pool.submit(refusal, lambda: town.send("POST", f"{API}/place-import", table)) for _ in range(5)]
    assert all("MB of cells" in each.result()[1] for each in sent)


def test_50_000_places_in_one_city(server, town):
    rows = (f"Place {n},{50 + n // 500 * 0.00001:.5f},{14 + n % 500 * 0.00002:.5f}\n" for n in range(50_000))
    stops = [f"Bus stop,{49 + index * 0.002:.3f},14\n" for index in range(250)]
    town.send("POST", f"{API}/place-import", ("name,lat,lon\n" + "".join(rows)).encode())
    table = "name,lat,lon\nPlace 7,50,14\n" + "".join(stops * 2)
    outcome = json.loads(town.send("POST", f"{API}/place-import", table.encode()))
    assert (outcome["added"], outcome["known"]) == (250, 251)
    while town.call("GET", "/api/v1/running-changes")["items"]:
        time.sleep(0.5)

    def names(query):
        return [place["properties"]["name"] for place in town.call("GET", f"{API}/places?{query}")["features"]]

    assert names("limit=1&latitude=50.00001&longitude=14.000021") == ["Place 501"]
    assert names("limit=2&latitude=51&longitude=15") == ["Place 49999", "Place 49998"]
    assert names("q=" + urllib.parse.quote("\ufdfa" * 200)) == []
    assert fetch(f"{server.url}{API}/places?q=" + "+".join(map(str, range(21))))[0] == 422
