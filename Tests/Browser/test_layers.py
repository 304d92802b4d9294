"""Tests the built-in map, and admins' layers against real map services and files that GDAL has made."""

import io
import json
import threading
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import Server, User, eventually, fetch, run, trigpoint
from layers import API, add_layer, assign_parcel, box_of, building_offset, pixel_of, template_of, tile_url
from photos import jpeg
from PIL import Image
from playwright.sync_api import expect

from tools.mapserver import BUILDING, Reply

EXCEPTION = (
    b"<ServiceExceptionReport><ServiceException>Key s3cret has expired</ServiceException></ServiceExceptionReport>"
)


@pytest.fixture
def admin(server, owner):
    return server.add_user("admin", "--admin")


def refusal(request):
    with pytest.raises(urllib.error.HTTPError) as caught:
        request()
    return caught.value.code, json.load(caught.value)["detail"]


def survey(maps, folder):
    """A GeoTIFF of 300 m around the building, in a national grid."""
    (south, west), (north, east) = BUILDING.moved(-150, -150), BUILDING.moved(150, 150)
    query = "SERVICE=WMS&REQUEST=GetMap&VERSION=1.1.1&LAYERS=imagery&STYLES=&SRS=EPSG:4326&WIDTH=600&HEIGHT=600"
    (folder / "a.png").write_bytes(fetch(f"{maps.wms}?{query}&FORMAT=image/png&BBOX={west},{south},{east},{north}")[1])
    run(
        "gdal_translate",
        "-a_srs",
        "EPSG:4326",
        "-a_ullr",
        west,
        north,
        east,
        south,
        "a.png",
        "a.tif",
        cwd=folder,
    )
    run("gdalwarp", "-overwrite", "-t_srs", "EPSG:28992", "-dstalpha", "a.tif", "survey.tif", cwd=folder)
    return folder / "survey.tif"


def upload(admin, path, project="fields"):
    return json.loads(admin.send("POST", f"/api/v1/layer-files?name=Survey&project={project}", path.read_bytes()))


def test_the_built_in_map_has_land_sea_and_names(server):
    def tile(at, zoom):
        status, body = fetch(server.url + tile_url("/api/v1/map/{z}/{x}/{y}.png", zoom, at=at))
        assert status == 200
        return Image.open(io.BytesIO(body)).convert("RGB")

    for zoom in 0, 4, 9, 19:
        for at, is_sea in [((23, 12), False), ((-25, 134), False), ((30, -40), True), ((-40, 179.999), True)]:
            red, _, blue = tile(at, zoom).getpixel([int(part) % 256 for part in pixel_of(*at, zoom)])
            assert (blue > red + 20) == is_sea, (at, zoom)
    left, _, right, _ = box_of(tile((22.785, 5.523), 7), (0x46, 0x50, 0x4B), 40)
    assert right - left > 40, "Tamanrasset has its name"
    assert {
        fetch(f"{server.url}/api/v1/map/{path}")[0] for path in ["1/2/0.png", "-1/0/0.png", "99/0/0.png", "0/0/0"]
    } == {404}


def test_every_kind_of_service_puts_the_building_in_its_place(admin, owner, maps):
    for service, address, layer, asked in [
        ("wms", f"{maps.wms}?key=s3cret", "imagery", "VERSION=1.3.0"),
        ("wms", f"{maps.wms}?service=WMS&request=GetCapabilities&version=1.1.1&key=s3cret", "imagery", "VERSION=1.1.1"),
        ("wmts", f"{maps.wmts}?key=s3cret", "imagery", "GoogleMapsCompatible"),
        ("wmts", f"{maps.wmts_rest}?key=s3cret", "imagery", "GoogleMapsCompatible"),
        ("xyz", f"{maps.xyz}?key=s3cret", None, "/17/"),
    ]:
        added = add_layer(admin, service, address, layer=layer, is_imagery=True)
        assert building_offset(owner, template_of(owner)) <= 1, address
        assert asked in maps.requests[-1].target and "key=s3cret" in maps.requests[-1].target
        assert set(maps.requests[-1].headers) == {"host", "accept", "user-agent"}
        assert "s3cret" not in json.dumps([owner.call("GET", f"{API}/map-layers"), admin.call("GET", "/api/v1/layers")])
        assert admin.call("POST", f"/api/v1/layers/{added['id']}/test")["message"].startswith("It works")
        admin.call("DELETE", f"/api/v1/layers/{added['id']}")


def test_a_mistake_in_a_layer_is_named(admin, maps):
    for service, address, cause in [
        ("wms", maps.wms, "imagery, buildings"),
        ("wmts", maps.wms, "not the capabilities of a WMTS"),
        ("wms", f"{maps.url}/nothing", "status 404"),
        ("xyz", maps.wms, "must contain {z}"),
        ("xyz", "file:///{z}/{x}/{y}", "must start with https://"),
        ("xyz", "http://127.0.0.{z}/{x}/{y}", "name a server"),
    ]:
        status, detail = refusal(lambda service=service, address=address: add_layer(admin, service, address))
        assert status == 422 and cause in detail


def test_only_the_admins_server_is_asked(admin, owner, maps, tiles):
    capabilities = fetch(maps.wmts_rest)[1].replace(maps.url.encode(), tiles.url.partition("/tiles")[0].encode())
    maps.intercept = lambda _: Reply(200, capabilities)
    assert "on another server" in refusal(lambda: add_layer(admin, "wmts", maps.wmts_rest, layer="imagery"))[1]

    add_layer(admin, "xyz", maps.xyz)
    maps.intercept = lambda _: Reply(302, headers={"Location": tiles.url.format(z=0, x=0, y=0)})
    assert refusal(lambda: owner.send("GET", tile_url(template_of(owner))))[0] == 502
    assert not tiles.referrers


def test_only_good_tiles_of_a_storable_layer_are_cached(server, admin, owner, maps):
    layer = add_layer(admin, "wms", maps.wms, layer="imagery")
    url = tile_url(template_of(owner))
    for reply in Reply(200, EXCEPTION, {"Content-Type": "image/png"}), Reply(500):
        maps.intercept = lambda _, reply=reply: reply
        status, detail = refusal(lambda: owner.send("GET", url))
        assert status == 502 and "s3cret" not in detail
    maps.intercept = lambda _: Reply(200, EXCEPTION)
    assert "has expired" in admin.call("POST", f"/api/v1/layers/{layer['id']}/test")["message"]
    maps.intercept = lambda _: Reply(404)
    assert Image.open(io.BytesIO(owner.send("GET", url))).convert("RGBA").getbbox() is None

    maps.intercept = lambda _: None
    good = owner.send("GET", url)
    assert box_of(Image.open(io.BytesIO(good)))
    maps.intercept = lambda _: Reply(500)
    assert owner.send("GET", url) == good
    assert fetch(server.url + url)[0] == 404
    assert url.split("/")[-2] not in server.data.with_suffix(".log").read_text()

    maps.intercept = lambda _: None
    admin.call("PATCH", f"/api/v1/layers/{layer['id']}", {"may_store": False})
    assert owner.send("GET", url) == good
    assert not [path for path in (server.data / "tile-cache").rglob("*") if path.is_file()]
    assert "map-layers" not in json.dumps(owner.call("GET", f"{API}/offline-map?bbox=5.55,52.48,5.56,52.49"))


def test_a_source_that_hangs_delays_nothing_else(admin, owner, maps):
    add_layer(admin, "xyz", f"{maps.xyz}?slow")
    add_layer(admin, "xyz", maps.xyz, name="Quick")
    slow, quick = (layer["url"] for layer in owner.call("GET", f"{API}/map-layers")["items"][:2])
    release = threading.Event()
    maps.intercept = lambda request: Reply(500) if "slow" in request.target and release.wait(60) else None
    with ThreadPoolExecutor(60) as pool:
        waiting = [pool.submit(refusal, lambda n=n: owner.send("GET", tile_url(slow, right=n))) for n in range(60)]
        eventually(lambda: sum(each.done() for each in waiting) >= 12)
        assert owner.send("GET", tile_url(quick)) and owner.post_photo(jpeg())
        assert not all(each.done() for each in waiting)
        release.set()
    assert {each.result()[0] for each in waiting} == {502, 503}
    assert sum("slow" in request.target for request in maps.requests) < 12


@pytest.mark.parametrize(
    "name, options",
    [
        ("same.tif", []),
        ("deep.tif", ["-ot", "UInt16", "-scale", "0", "255", "0", "65535"]),
        ("shallow-alpha.tif", ["-ot", "UInt16"]),
        ("float.tif", ["-ot", "Float32"]),
        ("one-level.mbtiles", []),
    ],
)
def test_a_file_lies_in_its_place_with_clear_edges_and_wide_views(admin, owner, maps, tmp_path, name, options):
    run("gdal_translate", *options, survey(maps, tmp_path), tmp_path / name)
    upload(admin, tmp_path / name)
    overlay = owner.call("GET", f"{API}/map-layers")["items"][-1]
    assert overlay["is_overlay"] and overlay["min_zoom"] < 15 and overlay["max_zoom"] == 18
    assert building_offset(owner, overlay["url"]) <= 1
    wide = Image.open(io.BytesIO(owner.send("GET", tile_url(overlay["url"], 14))))
    assert wide.convert("RGBA").getextrema()[3] == (0, 255)
    corner = Image.open(io.BytesIO(owner.send("GET", tile_url(overlay["url"], 16)))).convert("RGBA")
    assert all(sum(colour[:3]) > 150 for _, colour in corner.getcolors(2**16) if colour[3] == 255), "no black border"


def test_a_scan_whose_white_is_zero_is_no_negative(admin, owner, maps, tmp_path):
    blank = ["-b", "1", "-scale", "0", "255", "0", "0", "-co", "PHOTOMETRIC=MINISWHITE"]
    run("gdal_translate", *blank, survey(maps, tmp_path), tmp_path / "scan.tif")
    upload(admin, tmp_path / "scan.tif")
    url = tile_url(owner.call("GET", f"{API}/map-layers")["items"][-1]["url"], 18)
    assert Image.open(io.BytesIO(owner.send("GET", url))).convert("L").getpixel((128, 128)) > 250


def test_a_file_is_private_is_backed_up_and_goes_with_its_layer(server, admin, owner, maps, tmp_path):
    tiles = tmp_path / "survey.mbtiles"
    run("gdal_translate", "-of", "MBTiles", survey(maps, tmp_path), tiles)
    Image.new("RGB", (9, 9)).save(tmp_path / "plain.tif")
    (tmp_path / "short.tif").write_bytes((tmp_path / "survey.tif").read_bytes()[:5000])
    for name, cause in [("plain.tif", "where it lies"), ("a.png", "neither"), ("short.tif", "GDAL cannot")]:
        assert cause in refusal(lambda name=name: upload(admin, tmp_path / name))[1]
    assert refusal(lambda: upload(admin, tiles, project="")) == (422, "project is required.")

    layer = upload(admin, tiles)
    overlay = owner.call("GET", f"{API}/map-layers")["items"][-1]
    rival = server.add_user("rival")
    rival.call("POST", "/api/v1/projects", {"slug": "other", "preset": "site"})
    assert rival.call("GET", "/api/v1/projects/other/offered-layers")["items"] == []
    assert refusal(lambda: rival.call("PUT", "/api/v1/projects/other/map-layers", {"layers": [layer["id"]]}))[0] == 422
    assert refusal(lambda: rival.send("GET", tile_url(overlay["url"]).replace("fields", "other")))[0] == 404

    owner.call("PATCH", API, {"is_public": True})
    assert fetch(server.url + tile_url(overlay["url"]))[0] == 404
    owner.call("PUT", f"{API}/map-layers", {"layers": [layer["id"]]})
    assert fetch(server.url + tile_url(overlay["url"]))[0] == 200

    server.run("backup", "--output", tmp_path / "backup")
    assert trigpoint("restore", tmp_path / "backup", "--data", tmp_path / "restored").returncode == 0
    with Server(tmp_path / "restored", store=[]) as restored:
        url = tile_url(overlay["url"])
        assert User("owner", restored.url, owner.token).send("GET", url) == owner.send("GET", url)
    assert "1 file" in server.run("check")
    admin.call("DELETE", f"/api/v1/layers/{layer['id']}")
    eventually(lambda: "0 files" in server.run("check") and not list(server.data.glob("maps/*")))


def test_a_pdf_draws_the_base_map_with_its_credit_and_survives_without_it(server, admin, owner, maps, tmp_path):
    def export(options=""):
        (tmp_path / "a.pdf").write_bytes(owner.send("GET", f"{API}/export?format=pdf{options}"))
        run("pdftoppm", "-r", "144", "-png", "-singlefile", tmp_path / "a.pdf", tmp_path / "cover")
        return " ".join(run("pdftotext", tmp_path / "a.pdf", "-").split()), Image.open(tmp_path / "cover.png")

    owner.post_photo(jpeg(tuple(BUILDING), 90))
    layer = add_layer(admin, "wms", maps.wms, layer="imagery")
    text, cover = export()
    assert "Map: © Survey <b>office</b>; Natural Earth" in text and "Direction" in text
    building, marker = box_of(cover), box_of(cover, (0xC8, 0x41, 0x0B), 6)
    assert building[0] + building[2] == pytest.approx(595.28 * 2, abs=4)
    assert building[1] < marker[1] < building[3] and building[2] - building[0] == pytest.approx(2 * 144, abs=5)

    admin.call("PATCH", f"/api/v1/layers/{layer['id']}", {"address": f"{maps.wms}?new"})
    maps.intercept = lambda _: Reply(200, EXCEPTION)
    text, cover = export()
    assert "Not available: Aerial" in text and not box_of(cover)

    maps.intercept = lambda _: None
    upload(admin, survey(maps, tmp_path))
    admin.call("PATCH", f"/api/v1/layers/{layer['id']}", {"may_store": False})
    text, cover = export()
    assert "Not available: Aerial (online only)" in text and not box_of(cover)
    assert box_of(export("&include_private=true")[1])


def test_a_phone_is_told_only_the_surroundings_of_its_own_open_tasks(server, admin, owner, maps):
    add_layer(admin, "wms", maps.wms, layer="imagery")
    task = assign_parcel(owner, owner)
    listed = owner.call("GET", f"{API}/offline-map")["tiles"]
    assert {tile_url(template_of(owner), zoom) for zoom in range(20)} < set(listed) and len(set(listed)) == len(
        listed
    ) < 350
    assert admin.call("GET", f"{API}/offline-map")["tiles"] == []
    owner.call("POST", f"{API}/tasks/{task['id']}/steps", {"step": "withdraw"})
    assert owner.call("GET", f"{API}/offline-map")["tiles"] == []
    assert 1000 < len(owner.call("GET", f"{API}/offline-map?bbox=-180,-90,180,90")["tiles"]) <= 5000


def test_an_admin_adds_layers_and_an_owner_chooses_them(admin, owner, maps, open_page, audit, tmp_path):
    owner.post_photo(jpeg(tuple(BUILDING.moved(0, 40))))
    visitor = open_page(admin)
    page = visitor.page
    page.goto("/layers")
    visitor.follow("Add a service")
    visitor.expect_error("422 for POST")
    visitor.submit("Add layer", {"Name": "Aerial", "Address": maps.wms, "Credit": "© <b>Survey</b>"})
    expect(page.get_by_text("imagery, buildings")).to_be_visible()
    audit.check(page, "new layer")
    visitor.submit("Add layer", {"Layer": "imagery"})
    visitor.submit("Test")
    expect(page.get_by_alt_text("The tile that came back")).to_be_visible()
    audit.check(page, "layers")
    visitor.follow("Upload a file")
    page.get_by_label("File", exact=True).set_input_files(survey(maps, tmp_path))
    page.get_by_label("For", exact=True).select_option("fields")
    visitor.submit("Upload", {"Name": "Drone survey"})

    visitor = open_page(owner)
    page = visitor.page
    page.goto("/projects/fields/map-settings")
    expect(page.get_by_role("group", name="Overlays").get_by_label("Drone survey")).to_be_checked()
    page.get_by_label("Base map", exact=True).select_option(label="Aerial (online only)")
    visitor.submit("Save")
    expect(page.locator(".leaflet-control-attribution")).to_contain_text("© <b>Survey</b>")
    page.locator(".map-layers summary").click()
    audit.check(page, "map settings")
    page.locator(".map-layers").get_by_label("Streets").check()
    eventually(lambda: box_of(Image.open(io.BytesIO(page.locator(".map").screenshot()))))
    page.locator(".map-layers").get_by_label("Drone survey").uncheck()
    assert not box_of(Image.open(io.BytesIO(page.locator(".map").screenshot())), tolerance=30)
