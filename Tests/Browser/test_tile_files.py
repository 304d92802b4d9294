"""Tests maps whose tiles come from an MBTiles file."""

import io
import sqlite3
from contextlib import closing

import pytest
from community import found, post, release_all
from harness import Server, WatchedPage, fetch, trigpoint
from PIL import Image
from playwright.sync_api import expect


def mbtiles(path, tile):
    with closing(sqlite3.connect(path)) as archive, archive:
        archive.execute("CREATE TABLE metadata (name, value)")
        archive.execute("CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data)")
        archive.execute("INSERT INTO metadata VALUES ('attribution', '<a href=x>&copy; Our surveyors</a>')")
        # The north-east quarter of the world: the file counts rows from the south.
        archive.execute("INSERT INTO tiles VALUES (1, 1, 1, ?)", [tile])
    return path


def test_another_site_embeds_the_map_on_tiles_from_a_file(browser, tmp_path):
    tile = io.BytesIO()
    Image.new("RGB", (256, 256), "#cfe3d0").save(tile, "PNG")
    with Server(tmp_path / "data", "--tiles", mbtiles(tmp_path / "town.mbtiles", tile.getvalue())) as server:
        owner = found(server, "litter")
        post(owner, "<b>Sofa</b>")
        assert [fetch(f"{server.url}/tiles/1/1/{row}")[0] for row in (0, 1, 2)] == [200, 404, 404]
        (tmp_path / "council.html").write_text(
            f'<iframe src="{server.url}/projects/town/embed" width=600 height=480></iframe>'
        )
        with browser.new_context() as context:
            watched, asked = WatchedPage(context), []
            watched.expect_error("404.*/tiles/")
            watched.page.on("request", lambda request: asked.append(request.url))
            watched.page.goto((tmp_path / "council.html").as_uri())
            frame = watched.page.frame_locator("iframe")
            frame.get_by_title("Open this report").click()
            expect(frame.get_by_text("Waits for a check")).to_be_visible()
            release_all(owner)
            watched.page.reload()
            frame.get_by_title("Open this report").click()
            expect(frame.get_by_role("link", name="<b>Sofa</b>")).to_be_visible()
            expect(frame.locator(".leaflet-tile-pane .leaflet-tile-loaded")).to_have_count(1)
            expect(frame.get_by_text("© Our surveyors")).to_be_visible()
            frame.get_by_label("Show").select_option("Cleaned")
            expect(frame.locator(".cluster")).to_have_count(0)
            assert {url for url in asked if not url.startswith(server.url)} == {(tmp_path / "council.html").as_uri()}
            assert watched.unexpected_errors() == []


@pytest.mark.parametrize("content, cause", [(b"\x1f\x8b", "vector tiles"), (None, "cannot be read as an MBTiles")])
def test_a_tile_file_that_cannot_be_shown_is_refused_at_the_start(tmp_path, content, cause):
    path = mbtiles(tmp_path / "x.mbtiles", content) if content else tmp_path / "missing.mbtiles"
    result = trigpoint("serve", "--data", tmp_path / "data", "--listen", "127.0.0.1:0", "--tiles", path)
    assert result.returncode == 1 and cause in result.stderr
