"""Saving one of the console's forms changes only the control that was changed."""

from land import API, add_farmer, add_parcel
from photos import jpeg

PAGES = "/projects/fields"


def changed(before, after):
    """The keys whose values differ, apart from those that follow from any edit."""
    return {key for key in before | after if before.get(key) != after.get(key)} - {"version", "updated_at"}


def save(console, page, button, values, read):
    before = read()
    console.page.goto(page)
    for label, value in values.items():
        control = console.page.get_by_label(label, exact=True)
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(value)
        else:
            control.fill(value)
    with console.page.expect_navigation():
        console.page.get_by_role("button", name=button, exact=True).first.click()
    return changed(before, read())


def test_tasks_areas_and_members(server, owner, open_page):
    for name in ["farmer", "neighbour"]:
        add_farmer(server, owner, name)
    area = add_parcel(owner)["id"]
    draft = {"name": "Mown", "instructions": "One\n\n two", "assignee": "farmer", "due": "2040-06-30", "min_photos": 3}
    task = owner.call("POST", f"{API}/tasks", draft | {"area": area})["id"]
    console = open_page(owner)
    for values, keys in [
        ({}, set()),
        ({"Name": "Ditch"}, {"name"}),
        ({"Minimum number of photos": "0"}, {"min_photos"}),
        ({"Assignee": "neighbour"}, {"assignee"}),
        ({"Instructions": ""}, {"instructions"}),
        ({"Due": ""}, {"due", "overdue_at"}),
    ]:
        page = f"{PAGES}/tasks/{task}/edit"
        assert save(console, page, "Save", values, lambda: owner.call("GET", f"{API}/tasks/{task}")) == keys

    def read_area():
        feature = owner.call("GET", f"{API}/areas/{area}")
        return feature["properties"] | feature["geometry"]

    def read_roles():
        return {member["user"]["name"]: member["role"] for member in owner.call("GET", f"{API}/members")["items"]}

    assert save(console, f"{PAGES}/areas/{area}", "Rename", {"Name": "Field"}, read_area) == {"name"}
    assert save(console, f"{PAGES}/members", "Change", {"Role of farmer": "reviewer"}, read_roles) == {"farmer"}


def test_webhooks(server, owner, open_page, receiver):
    draft = {"url": receiver.url, "events": ["task.created"], "allows_private_address": True, "is_enabled": False}
    admin = server.add_user("admin", "--admin")
    page = f"{PAGES}/webhooks/{admin.call('POST', f'{API}/webhooks', draft)['id']}"
    by_owner, by_admin = open_page(owner), open_page(admin)
    for console, values, keys in [
        (by_owner, {}, set()),
        (by_owner, {"path.added": True}, {"events"}),
        (by_owner, {"Send events to this webhook": True}, {"is_enabled"}),
        (by_admin, {"URL": f"{receiver.url}?again"}, {"url"}),
    ]:
        assert save(console, page, "Save", values, lambda: owner.call("GET", f"{API}/webhooks")["items"][0]) == keys


def test_statuses(owner, open_page):
    owner.call("POST", "/api/v1/projects", {"slug": "town", "name": "Town", "preset": "litter"})
    console = open_page(owner)

    def read():
        settings = owner.call("GET", "/api/v1/projects/town")["settings"]
        meanings = settings.pop("status_meanings")
        return settings | meanings

    for values, keys in [
        ({}, set()),
        ({"Status 3": "done"}, {"statuses", "cleaned", "done"}),
        # Merged into a later row, which keeps its meaning.
        ({"Status 2": "done"}, {"statuses", "scheduled"}),
    ]:
        assert save(console, "/projects/town/statuses", "Save statuses", values, read) == keys
    assert read()["done"] == "cleaned"


def test_many_reports_at_once(owner, open_page):
    owner.call("POST", "/api/v1/projects", {"slug": "depot", "name": "Depot", "preset": "site"})
    fields = {"job_number": "1", "vendor_number": "V", "category": "safety", "keywords": ["roof"]}
    report = owner.post_photo(jpeg(), "depot", title="Gate", latitude=52, longitude=4, fields=fields)
    console = open_page(owner)

    def read():
        (now,) = owner.reports("depot")
        values = now["properties"].pop("fields")
        assert now["properties"].pop("job")["number"] == values["job_number"]
        return now["properties"] | values | now["geometry"]

    for values, key in [
        ({"Job number": "2"}, "job_number"),
        ({"Category": "progress"}, "category"),
        ({"Keywords to add": "wall"}, "keywords"),
        ({"Clear Vendor number": True}, "vendor_number"),
    ]:
        page = f"/projects/depot/edit-values?reports={report['id']}"
        assert save(console, page, "Save 1 report", values, read) == {key}
