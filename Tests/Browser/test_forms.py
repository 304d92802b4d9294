import pytest
from harness import follow
from photos import jpeg
from playwright.sync_api import expect

FORMS = "/api/v1/projects/depot/forms"
MATERIALS = ["Béton armé", "Steel, galvanised"] + [f"Part {number}" for number in range(9998)]


@pytest.fixture
def depot(owner):
    owner.call("POST", "/api/v1/projects", {"slug": "depot", "name": "Depot", "preset": "site"})
    return owner


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def add_field(page, kind, label):
    rows = page.locator(".designed-fields > li:visible")
    count = rows.count()
    button(page, kind).click()
    row = rows.nth(count)
    expect(row.get_by_label("Label")).to_be_focused()
    page.keyboard.type(label, delay=20)
    expect(row.locator("summary")).to_contain_text(label)
    return page.locator(f"#{row.get_attribute('id')}")


def choose_files(page, opener, *files):
    with page.expect_file_chooser() as chooser:
        opener.click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": content} for name, content in files])


def test_an_owner_designs_tries_and_publishes_a_form(depot, open_page):
    page = open_page(depot).page
    page.goto("/projects/depot/forms")
    preview = page.get_by_role("region", name="Preview")

    depth = add_field(page, "Numeric value", "Trench depth")
    depth.get_by_label("Minimum").fill("0,5")
    depth.get_by_label("Maximum").fill("0")
    depth.get_by_label("Condition").select_option(label="Only when Category is…")
    depth.get_by_label("Value", exact=True).select_option("safety")
    button(page, "Publish").click()
    expect(depth.get_by_label("Maximum")).to_be_focused()
    expect(depth).to_contain_text("Maximum must be at least 0.5.")
    depth.get_by_label("Maximum").fill("6")
    expect(preview.get_by_label("Trench depth")).to_be_hidden()
    preview.get_by_label("Category").select_option("safety")
    preview.get_by_label("Trench depth").fill("12,5")
    button(preview, "Check these values").click()
    expect(preview.locator(".complaint")).to_have_text(
        ["Job number is required.", "Trench depth must be from 0.5 to 6."]
    )

    material = add_field(page, "Several choices", "Matériau")
    dialog = page.get_by_role("dialog")
    choose_files(page, button(material, "Load a table"), ("list.xlsx", b"PK\3\4"))
    expect(dialog).to_contain_text("damaged or cut short")
    button(dialog, "Cancel").click()
    table = "Code;Name\r\n" + "".join(f"{code};{name}\r\n" for code, name in enumerate(MATERIALS))
    choose_files(page, button(material, "Load a table"), ("list.csv", table.encode("cp1252")))
    expect(dialog).to_contain_text("Line 2 is not UTF-8 text")
    dialog.get_by_label("Encoding").select_option("windows-1252")
    dialog.get_by_label("Column").select_option(label="2")
    dialog.get_by_label("Heading rows").select_option("1")
    expect(dialog).to_contain_text("10,000 choices: Béton armé · Steel, galvanised")
    button(dialog, "Use as the list").click()
    expect(material.locator("summary")).to_contain_text("10,000 choices")
    preview.get_by_role("combobox", name="Matériau").fill("ARME beton")
    page.keyboard.press("Enter")
    expect(button(preview, "Remove Béton armé")).to_be_visible()

    button(page, "Move Matériau up").click()
    expect(page.locator("summary strong").nth(4)).to_have_text("Matériau")
    expect(button(page, "Move Matériau up")).to_be_focused()
    button(depth, "Duplicate field").click()
    category = page.locator(".designed-fields > li").nth(2)
    category.locator("summary").click()
    category.get_by_label("Key", exact=True).fill("stage")
    expect(category).to_contain_text("Values stored under the old key “category” stay")
    assert depot.call("GET", FORMS)["version"] == 1

    button(page, "Publish").click()
    expect(page.get_by_text("Version 2 is published")).to_be_visible()
    *_, listed, number, copy = depot.call("GET", FORMS)["forms"][0]["fields"]
    assert (listed["key"], listed["choices"]) == ("materiau", MATERIALS)
    assert (number["minimum"], number["shown_when"]) == (0.5, {"field": "stage", "value": "safety"})
    assert copy == number | {"key": "trench_depth_copy", "label": "Trench depth (copy)"}
    page.reload()
    expect(page.get_by_text("Version 2 is published")).to_be_visible()


def test_the_second_owner_to_publish_keeps_their_draft(depot, open_page):
    page = open_page(depot).page
    page.goto("/projects/depot/forms")
    button(page, "Add content type").click()
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    page.keyboard.type("Safety walk")
    add_field(page, "Yes or no", "Fenced off")
    depot.call("PUT", FORMS, {"forms": [{"key": "theirs", "name": "Theirs", "fields": []}]})

    button(page, "Publish").click()
    expect(page.get_by_role("alert")).to_contain_text("Someone else published version 2")
    assert depot.call("GET", FORMS)["version"] == 2
    with page.expect_event("dialog") as warning:
        page.evaluate("setTimeout(() => location.assign('/'))")
    warning.value.dismiss()
    button(page, "Replace theirs with mine").click()
    expect(page.get_by_text("Version 3 is published")).to_be_visible()
    assert [form["key"] for form in depot.call("GET", FORMS)["forms"]] == ["report", "safety_walk"]

    page.get_by_text("Earlier versions").click()
    with page.context.expect_page() as tab:
        follow(page.get_by_role("link", name="Version 2"))
    expect(tab.value.get_by_role("textbox", name="Name")).to_have_value("Theirs")


def test_a_batch_is_filed_under_a_content_type_and_one_report_is_refiled(depot, open_page):
    job = {"key": "job", "kind": "text", "is_required": True, "keeps_last_value": True}
    hazard = [
        job,
        {"key": "urgent", "kind": "yes_no", "default": True},
        {"key": "due", "kind": "date", "is_required": True, "shown_when": {"field": "urgent", "value": True}},
        {"key": "trades", "kind": "choices", "choices": ["roofing", "wiring, low voltage"]},
        {"key": "crew", "kind": "number", "default": 2},
        {"key": "by", "kind": "user_name"},
    ]
    forms = [{"key": "report", "name": "Progress", "fields": [job]}, {"key": "risk", "name": "Risk", "fields": hazard}]
    depot.call("PUT", FORMS, {"forms": forms})
    visitor = open_page(depot)
    page = visitor.page
    page.goto("/projects/depot")
    dialog = page.get_by_role("dialog")
    add_photos = page.get_by_role("button", name="Add photos").first
    choose_files(page, add_photos, ("1.jpg", jpeg(seed=1)), ("2.jpg", jpeg(seed=2)))
    dialog.get_by_label("Job").fill("J-17")
    dialog.get_by_label("Content type").select_option("risk")
    dialog.get_by_label("wiring").check()
    dialog.get_by_label("Crew").fill("")
    button(dialog, "Upload").click()
    expect(dialog).to_contain_text("Due is required.")
    assert depot.reports("depot") == []
    dialog.get_by_label("Due").fill("2026-12-31")
    dialog.get_by_label("Urgent").select_option("no")
    expect(dialog.get_by_label("Due")).to_be_hidden()
    button(dialog, "Upload").click()
    expect(page.locator(".photo-card")).to_have_count(2)
    values = {"job": "J-17", "urgent": False, "trades": ["wiring, low voltage"], "by": "owner"}
    first, second = (report["properties"] for report in depot.reports("depot"))
    assert (first["fields"], second["fields"], first["form"], first["form_version"]) == (values, values, "risk", 2)

    page.reload()
    choose_files(page, add_photos, ("3.jpg", jpeg(seed=3)))
    expect(dialog.get_by_label("Job")).to_have_value("J-17")
    expect(dialog.get_by_label("wiring")).not_to_be_checked()

    page.goto(f"/projects/depot/reports/{depot.reports('depot')[0]['id']}/edit")
    expect(page.get_by_label("By", exact=True)).not_to_be_editable()
    page.get_by_label("Content type").select_option("report")
    expect(page.get_by_label("Crew")).to_have_count(0)
    visitor.expect_error("422")
    visitor.submit("Save report", {"Job": ""})
    expect(page.get_by_text("Job is required.")).to_be_visible()
    visitor.submit("Save report", {"Job": "J-18"})
    refiled = depot.reports("depot")[0]["properties"]
    assert (refiled["form"], refiled["fields"]) == ("report", values | {"job": "J-18"})


def test_settings_set_the_size_and_leave_required_fields_alone(depot, open_page):
    visitor = open_page(depot)
    visitor.page.goto("/projects/depot/settings")
    for choice, size in [("2048", 2048), ("0", None)]:
        visitor.page.get_by_text("More settings").click()
        visitor.page.get_by_label("Shrink photos before sending").select_option(choice)
        visitor.submit("Save settings")
        settings = depot.call("GET", "/api/v1/projects/depot")["settings"]
        assert (settings["shrink_to_px"], settings["required_fields"]) == (size, ["job_number"])
