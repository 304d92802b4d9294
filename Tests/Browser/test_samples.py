import re

from community import AT_HERE
from harness import PASSWORD, follow, trigpoint
from photos import jpeg
from playwright.sync_api import expect

# Names, and text that is the same in English and German.
UNTRANSLATED = re.compile(
    r"Trigpoint( [\d.]+)?|API|Facebook|X|Details|Status|Position|CC BY 4\.0|Leaflet|© OpenStreetMap contributors"
    r"|.*Sample \w+.*|[^a-z]*( k?m)?"
)
TEXTS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    for (const name of ["aria-label", "title", "placeholder", "alt"])
        texts.push(...[...document.querySelectorAll(`[${name}]`)].map(element => element.getAttribute(name)));
    return texts.map(text => text.trim());
}"""


def test_the_first_minute(server, open_page):
    admin = open_page()
    page = admin.page
    page.goto(server.printed(r"(http\S+/set-up/\S+)"))
    page.get_by_label("Add five sample projects").check()
    admin.submit("Create admin", {"User name": "admin", "Password": PASSWORD})
    expect(page.locator(".project-card").filter(has_text="Sample")).to_have_count(5)

    follow(page.get_by_role("link", name="Building sites"))
    expect(page.get_by_role("navigation", name="Project")).not_to_contain_text(re.compile("Tasks|Gallery|Clean-up"))
    follow(page.get_by_role("link", name="2041 School"))
    expect(page.locator(".photo-card")).to_have_count(5)

    page.goto("/new-project")
    admin.submit("Create project", {"Name": "North field"})
    steps = page.get_by_role("region", name="Next steps")
    expect(steps.get_by_role("heading", level=3)).to_have_text(["Invite people", "Scan the QR code", "Take a photo"])
    expect(steps.get_by_role("img", name="QR code of the field app")).to_be_visible()

    page.goto("/")
    admin.submit("Remove the samples")
    expect(page.locator(".project-card h2")).to_have_text(["North field"])


def test_the_command_adds_and_removes_the_samples(server):
    assert server.run("demo").startswith("Added sample-site, ")
    assert server.run("demo") == "The samples are there already."
    admin = server.add_user("admin", "--admin")
    admin.post_photo(jpeg(), "sample-litter")
    refusal = trigpoint("demo", "--remove", *server.store)
    assert refusal.returncode == 1 and "1 report" in refusal.stderr and "--with-additions" in refusal.stderr
    assert server.run("demo", "--remove", "--with-additions") == "Removed 5 sample projects."
    assert admin.call("GET", "/api/v1/projects")["items"] == []


def test_the_samples_public_pages_are_translated_into_german(server, open_page):
    server.run("demo")
    admin = server.add_user("admin", "--admin")
    projects = admin.call("GET", "/api/v1/projects")["items"]
    reports = {project["slug"]: admin.reports(project["slug"]) for project in projects}
    user_content = {"Market square", "Worth the detour."}
    user_content |= {project[key] for project in projects for key in ("name", "description")}
    user_content |= {report["properties"]["title"] for some in reports.values() for report in some}
    cleaned = next(report for report in reports["sample-litter"] if report["properties"]["status"] == "cleaned")
    paths = ["", "sign-in", "forgot-password", "trust"]
    paths += [f"projects/sample-litter{rest}" for rest in ("", "?view=table", "/timeline", "/embed")]
    paths += [f"projects/sample-campaign/{page}" for page in ("gallery", "leaderboard", "press", "join")]
    paths += ["projects/sample-nearby/places", f"projects/sample-litter/reports/{cleaned['id']}"]
    paths += [f"projects/sample-nearby/reports/{reports['sample-nearby'][3]['id']}"]

    english, german = (open_page(locale=locale).page for locale in ("en-GB", "de-AT"))
    for path in paths:
        for page in english, german:
            page.goto(f"/{path}")
        expect(german.locator("html")).to_have_attribute("lang", "de")
        alike = (set(english.evaluate(TEXTS)) & set(german.evaluate(TEXTS))) - user_content
        assert [text for text in alike if not UNTRANSLATED.fullmatch(text)] == [], path


def test_someone_far_away_tries_the_litter_map_and_goes_on_to_their_own_project(server, owner, open_phone):
    server.run("demo")
    phone = open_phone(**AT_HERE)
    phone.page.goto("/app/#report=sample-litter")
    expect(phone.page.locator(".pin.me")).to_be_attached()
    expect(phone.page.get_by_title("Report: ").nth(20)).to_be_attached()

    phone.page.goto("/app/#project=fields")
    expect(phone.page.get_by_text("You cannot add photos to “fields”")).to_be_visible()
    phone.page.get_by_label("User name or e-mail address").fill(owner.name)
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.button("Sign in").click()
    expect(phone.button("Project: Fields")).to_be_visible()
