"""An organiser runs a campaign from its opening to its leaderboard, and opens its data in GDAL."""

import re

import gis
import pytest
from community import API, AT_HERE, HERE, enter_contest, join, north, post
from harness import follow
from playwright.sync_api import expect


def set_days(organiser, first, last):
    organiser.follow("Settings")
    organiser.submit("Save settings", {"First day for posts": first, "Last day for posts": last})
    organiser.follow("Gallery")


def test_a_campaign_opens_takes_posts_and_votes_closes_and_is_read_by_gdal(
    server, open_page, open_strict_phone, tmp_path
):
    organiser = open_page(server.add_user("organiser"))
    page = organiser.page
    organiser.follow("New project")
    page.get_by_role("radio", name="Campaign").check()
    organiser.submit("Create project", {"Name": "Old doors", "Short name": "town"})
    set_days(organiser, "2999-05-01", "2999-05-31")
    expect(page.get_by_role("main")).to_contain_text("1 May 2999")
    expect(page.get_by_role("link", name="Add your photo")).to_have_count(0)
    set_days(organiser, "2020-05-01", "2999-05-31")
    gallery_url = page.url

    ada = open_strict_phone(**AT_HERE)
    ada.page.goto("/projects/town/gallery")
    expect(ada.page.get_by_text("Open until 31 May 2999")).to_be_visible()
    ada.watched.follow("Add your photo")
    expect(ada.page.get_by_text("Nothing here yet")).to_be_visible()
    ada.button("Post a photo").click()
    ada.page.get_by_label("Nickname").fill("ada")
    ada.send_sheet("Join")
    ada.button("Post a photo").click()
    ada.shoot()
    ada.page.locator(".send").click()
    ada.page.get_by_label("Headline").fill("Grüne Tür")
    ada.page.get_by_label("Licence").select_option("CC-BY-4.0")
    enter_contest(ada)
    expect(ada.page.locator(".posted")).to_contain_text("is posted")

    bo, cy = join(server, "bo"), join(server, "cy")
    barn = post(bo, "Barn door", **north(500))
    post(cy, "Cat flap", seed=1, **north(900))
    cy.call("PUT", f"{API}/reports/{barn['id']}/vote", {"value": 1})
    cy.call("PUT", f"{API}/reports/{cy.reports('town')[-1]['id']}/vote", {"value": 1})

    voter = open_page()
    voter.page.goto(gallery_url)
    expect(voter.page.locator(".post-grid strong")).to_have_text(["Cat flap", "Barn door", "Grüne Tür"])
    voter.follow("Grüne Tür")
    follow(voter.page.get_by_role("link", name="Join to vote"))
    voter.submit("Join", {"Nickname": "dee"})
    voter.submit("▲ Vote up")

    set_days(organiser, "2020-05-01", "2020-05-31")
    expect(page.get_by_role("link", name="Add your photo")).to_have_count(0)
    organiser.follow("Leaderboard")
    expect(page.locator(".post-grid strong")).to_have_text(["Grüne Tür", "Barn door"])
    leaders = ["adaPlace 1 · 1 liked post2 votes", "boPlace 2 · 1 liked post1 vote"]
    expect(page.locator(".leaderboard ol li")).to_have_text(leaders)
    organiser.follow("Press")
    expect(page.get_by_label("Credit")).to_have_value(re.compile("^“Grüne Tür” by Ada Lovelace, CC BY"))

    organiser.follow("Posts")
    organiser.follow("Export")
    organiser.download("Download: gpkg").save_as(tmp_path / "doors.gpkg")
    live_layer = "OAPIF:" + page.get_by_label("Address for QGIS").input_value()
    # The organiser's file has the exact position, and the public's layer a rounded one.
    for source, is_exact in [(tmp_path / "doors.gpkg", True), (live_layer, False)]:
        posts = {feature["properties"]["title"]: feature for feature in gis.features(source)}
        assert posts.keys() == {"Grüne Tür", "Barn door", "Cat flap"}
        position, taken_at = posts["Grüne Tür"]["geometry"]["coordinates"], [HERE["longitude"], HERE["latitude"]]
        assert position == pytest.approx(taken_at, abs=0.005)
        assert (position == pytest.approx(taken_at)) == is_exact
        assert posts["Grüne Tür"]["properties"]["author"] == "ada"
