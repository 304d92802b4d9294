from community import API, AT_HERE, close_sheet, found, north, post, release_all, sheet
from harness import eventually, follow
from photos import jpeg
from playwright.sync_api import expect


def resident(open_phone):
    phone = open_phone(**AT_HERE)
    phone.page.goto("/app/#report=town")
    expect(phone.button("New report")).to_be_visible()
    return phone


def spots(phone):
    return phone.page.locator(".pin.spot")


def confirmation(phone):
    return phone.page.locator("output.fleeting")


def test_the_map_works_offline_follows_changes_and_offers_still_there(server, open_phone):
    owner = found(server, "litter")
    sofa, tyres, cans = (
        post(owner, name, **north(metres)) for name, metres in [("Sofa", 20), ("Tyres", 150), ("Cans", -150)]
    )
    release_all(owner)
    phone = resident(open_phone)
    expect(spots(phone)).to_have_count(3)
    phone.page.evaluate("navigator.serviceWorker.ready")
    eventually(lambda: phone.page.evaluate("caches.open('trigpoint-map').then(c => c.keys()).then(k => k.length)") == 3)

    phone.restart(offline=True)
    phone.page.get_by_title("Report: Tyres").click()
    expect(phone.page.get_by_alt_text("The reported photo")).to_be_visible()
    close_sheet(phone)
    phone.button("New report").click()
    phone.shoot()
    phone.page.locator(".send").click()
    expect(sheet(phone).locator(".similar li")).to_contain_text(["20 m away"])
    phone.button("It’s still there").click()
    expect(confirmation(phone)).to_contain_text("Thank you.")

    owner.call("DELETE", f"{API}/reports/{tyres['id']}")
    owner.call("POST", f"{API}/reports/{cans['id']}/ruling", {"action": "remove"})
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.context.set_offline(False)
    expect(spots(phone)).to_have_count(1)
    eventually(lambda: owner.call("GET", f"{API}/reports/{sofa['id']}")["properties"].get("sightings") == 1)
    assert not [url for url in asked if "/changes" in url and url.endswith("cursor=")]
    assert phone.count_stored("reports") == 0


def test_still_there_is_offered_where_positions_are_rounded(server, open_phone):
    post(found(server, "litter", community={"feed_order": "ranked", "flag_threshold": 3, "rounding_m": 1000}), "Sofa")
    phone = resident(open_phone)
    phone.button("New report").click()
    phone.shoot()
    phone.button("Add details").click()
    expect(phone.button("It’s still there")).to_be_visible()
    expect(sheet(phone).locator(".similar li")).not_to_contain_text("away")


def test_a_resident_adds_a_kind_keeps_their_reports_through_a_sign_in_and_withdraws(server, open_phone):
    owner = found(server, "litter")
    phone = resident(open_phone)
    phone.button("New report").click()
    phone.shoot()
    phone.button("Add details").click()
    phone.button("furniture").click()
    phone.send_sheet()
    expect(confirmation(phone)).to_have_text("Sent")
    expect(spots(phone)).to_have_count(1)
    assert eventually(lambda: owner.reports("town"))[0]["properties"]["fields"] == {"kind": "furniture"}

    phone.tab("Settings")
    phone.button("Sign in").click()
    phone.sign_in(owner)
    phone.tab("Settings")
    phone.button("Sign out").click()
    # The app starts afresh for the other account, on its map.
    expect(phone.button("New report")).to_be_visible()
    phone.expect_states("Sent")
    phone.open_report()
    phone.send_sheet("Withdraw")
    assert owner.reports("town") == []


def test_a_picked_photo_is_asked_for_its_position_before_the_form(server, open_phone):
    owner = found(server, "litter")
    phone = resident(open_phone)
    phone.button("New report").click()
    phone.pick(jpeg())
    expect(phone.button("furniture")).to_be_attached()
    expect(phone.button("Where I am now")).to_be_in_viewport(ratio=1)
    phone.button("Where I am now").click()
    expect(phone.page.get_by_text("From the phone")).to_be_visible()
    phone.send_sheet()
    expect(spots(phone)).to_have_count(1)
    assert owner.reports("town")[0]["properties"]["position_source"] == "device"


def test_the_console_imports_with_a_changed_mapping_and_photos_and_merges(server, open_page, tmp_path):
    owner = found(server, "litter")
    (tmp_path / "old.csv").write_text("Nord;Ost;Was;Photo\n52,375;4,875;Sofa;a.jpg\n52,3751;4,875;Couch;\n99;4;Bad;\n")
    (tmp_path / "a.jpg").write_bytes(jpeg())
    council = open_page(owner)
    page = council.page
    page.goto("/projects/town")
    follow(page.get_by_role("link", name="Import"))
    page.get_by_label("File").set_input_files(tmp_path / "old.csv")
    council.submit("Check the file")
    page.get_by_label("Was", exact=True).select_option(label="Title")
    council.submit("Check again")
    expect(page.get_by_role("heading", level=1)).to_have_text("2 reports to add")
    expect(page.locator(".bad-rows li")).to_contain_text(["Line 4: Nord “99”"])
    assert owner.reports("town") == []
    council.submit("Import")
    expect(page.get_by_role("heading", level=1)).to_have_text("2 reports added")
    with page.expect_navigation():
        page.get_by_label("Photos", exact=True).set_input_files(tmp_path / "a.jpg")
    assert {each["properties"]["title"]: len(each["properties"]["photos"]) for each in owner.reports("town")} == {
        "Sofa": 1,
        "Couch": 0,
    }

    follow(page.get_by_role("link", name="Show the reports"))
    for title in "Sofa", "Couch":
        page.get_by_label(f"Tick {title}").check()
    follow(page.get_by_role("link", name="Merge"))
    page.get_by_label("Sofa").check()
    council.submit("Merge")
    page.get_by_label("“After” photo").set_input_files(tmp_path / "a.jpg")
    council.submit("Close as cleaned")
    assert {each["properties"]["title"]: each["properties"]["status"] for each in owner.reports("town")} == {
        "Sofa": "cleaned",
        "Couch": "duplicate",
    }


def test_the_map_can_be_left_while_it_zooms(server, open_phone):
    found(server, "litter")
    phone = resident(open_phone)
    errors = []
    phone.page.on("pageerror", lambda error: errors.append(error.message))
    expect(phone.page.locator(".leaflet-control-zoom-out")).to_be_visible()
    phone.page.evaluate(
        """async () => {
            const frame = () => new Promise(requestAnimationFrame);
            document.querySelector(".leaflet-control-zoom-out").click();
            for (let count = 0; count < 3; count++) await frame();
            [...document.querySelectorAll("nav button")].at(-1).click();
            await new Promise((resolve) => setTimeout(resolve, 600));
        }"""
    )
    expect(phone.page.locator(".leaflet-container")).to_have_count(0)
    assert errors == []
