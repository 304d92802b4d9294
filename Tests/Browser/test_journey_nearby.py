"""Neighbours join with nicknames, post, vote, comment, explore another town and flag a post."""

import io

from community import AT_HERE, age_accounts, close_sheet, found, join_in_app, post, sheet
from harness import fetch, follow
from PIL import Image, ImageChops
from playwright.sync_api import expect


def test_neighbours_join_post_react_explore_and_flag(server, open_strict_phone, open_page):
    owner = found(server, community={"feed_order": "ranked", "flag_threshold": 1})
    post(owner, "Sails on the mill", latitude=52.158, longitude=4.493)
    ada = join_in_app(open_strict_phone(**AT_HERE), "ada")
    expect(ada.button("Near Amsterdam")).to_be_visible()
    ada.tab("Camera")
    ada.shoot()
    ada.page.locator(".send").click()
    ada.button("Edit photo").click()
    ada.button("Noir").click()
    sheet(ada).get_by_role("button", name="Done").click()
    # Until the photo editor has closed the form is inert, and `fill` would not notice.
    expect(ada.page.get_by_role("dialog")).to_have_count(1)
    ada.page.get_by_label("Headline").fill("Heron on the quay")
    ada.button("Name the place").click()
    ada.page.get_by_label("Search places").fill("West quay")
    ada.button("Add “West quay” here").click()
    expect(ada.button("At West quay")).to_be_visible()
    ada.page.get_by_label("Licence").select_option("CC-BY-4.0")
    ada.send_sheet()
    expect(ada.page.locator(".posted")).to_contain_text("is posted")
    report, _ = owner.reports("town")
    assert report["id"] in ada.page.get_by_role("link", name="Facebook").get_attribute("href")
    (photo,) = report["properties"]["photos"]
    assert (photo["signature"]["status"], report["properties"]["licence"]) == ("valid", "CC-BY-4.0")
    red, green, _ = Image.open(io.BytesIO(fetch(server.url + photo["preview_url"])[1])).split()
    assert ImageChops.difference(red, green).getextrema()[1] <= 2

    bo = open_strict_phone(**AT_HERE)
    bo.page.goto("/projects/town/gallery")
    bo.watched.follow("Add your photo")
    headlines = bo.page.locator(".feed .post h2")
    expect(headlines).to_have_text(["Heron on the quay", "Sails on the mill"])
    heron = bo.page.get_by_role("article").filter(has_text="Heron")
    heron.get_by_role("button", name="Vote up").click()
    bo.page.get_by_label("Nickname").fill("ADA")
    expect(sheet(bo)).to_contain_text("already in use")
    bo.page.get_by_label("Nickname").fill("bo")
    bo.send_sheet("Join")
    expect(bo.page.locator(".liking")).to_have_text("100% up of 1 vote")
    bo.tab("Inbox")
    bo.tab("Feed")
    heron.get_by_role("button", name="0 comments").click()
    bo.page.get_by_label("Your comment").fill("Lovely")
    bo.button("Comment", exact=True).click()
    expect(sheet(bo).locator(".comments li")).to_contain_text("Lovely")

    ada.page.reload()
    expect(ada.page.get_by_title("1 unread")).to_be_visible()
    ada.tab("Inbox")
    ada.button("bo commented on “Heron on the quay”").click()
    expect(sheet(ada)).to_contain_text("Lovely")
    close_sheet(ada)
    ada.tab("Posts")
    expect(ada.page.locator(".report-list")).to_contain_text("1 up, 0 down · 1 comment")
    ada.tab("Feed")
    ada.button("1 comment").click()
    ada.button("Change the text").click()
    ada.page.get_by_label("Story").fill("It was back today")
    ada.send_sheet("Save changes")
    expect(ada.page.locator(".feed")).to_contain_text("It was back today")

    close_sheet(bo)
    bo.button("Near Amsterdam").click()
    bo.page.get_by_label("Town or place").fill("leiden")
    bo.button("Leiden, NL").click()
    expect(headlines).to_have_text(["Sails on the mill", "Heron on the quay"])

    age_accounts(server)
    heron.get_by_role("button", name="1 comment").click()
    bo.button("Flag this post").click()
    bo.page.get_by_label("What is wrong with it?").fill("Not a heron")
    sheet(bo).get_by_role("button", name="Flag", exact=True).click()
    expect(bo.page.get_by_text("The reviewers have been told")).to_be_visible()
    close_sheet(bo)
    bo.button("Refresh").click()
    expect(headlines).to_have_text(["Sails on the mill"])
    assert fetch(server.url + photo["card_url"])[0] == 404

    office = open_page(owner)
    follow(office.page.get_by_role("link", name="Inbox 1"))
    follow(office.page.get_by_role("link", name="is flagged"))
    expect(office.page.locator(".case")).to_contain_text("Flagged by bo: Not a heron")
    office.submit("Restore")
    bo.button("Refresh").click()
    heron.scroll_into_view_if_needed()
    expect(heron.locator("img")).to_be_visible()
