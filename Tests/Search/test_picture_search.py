"""Searches real photos by what they show, through the API and in a browser."""

import random
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode

import pytest
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import expect, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "Browser"))

from harness import CHROMIUM, CORPUS, Server, TileServer, WatchedPage, fetch, follow, needs_corpus
from recognition import MODELS, as_jpeg, patiently

pytestmark = needs_corpus
expect.set_options(timeout=60_000)

PHOTOS = {
    "cat": "moto-g9-empty-gps.jpg",
    "beach": "iphone-se-south-below-sea.jpg",
    "keyboard": "iphone-x-rotated.webp",
    "lizard": "kodak-south-equator.jpg",
    "train": "nikon-d5000-xmp-only.jpg",
    "forest": "no-exif.jpg",
    "ship": "nokia-8-3.jpg",
    "receipt": "iphone-4.jpg",
    "road sign": "sony-hx5v-heading.jpg",
    "scabious": "iphone-5-upside-down.jpg",
    "wisteria": "iphone-6-madrid.jpg",
}
SUBJECTS = {photo: subject for subject, photo in PHOTOS.items()}
FLOWERS = {"scabious", "wisteria"}


class Project:
    def __init__(self, owner, slug, preset="inspection"):
        self.owner, self.slug, self.api = owner, slug, f"/api/v1/projects/{slug}"
        owner.call("POST", "/api/v1/projects", {"slug": slug, "name": slug, "preset": preset})
        self.reports = {}

    def post(self, subject, user=None, **report):
        name = PHOTOS[subject]
        self.reports[subject] = (user or self.owner).post_photo(
            (CORPUS / name).read_bytes(), self.slug, name, **{"latitude": 52, "longitude": 5} | report
        )
        return self.reports[subject]["id"]

    def photo(self, subject):
        return self.reports[subject]["properties"]["photos"][0]["id"]

    def wait(self):
        patiently(lambda: self.search(picture="x")["is_complete"])

    def search(self, user=None, **query):
        return (user or self.owner).call("GET", f"{self.api}/picture-search?{urlencode(query)}")

    def find(self, user=None, **query):
        """The subjects of the photos that are found, the best first."""
        matches = self.search(user, **query)["matches"]
        return [SUBJECTS[match["report"]["properties"]["photos"][0]["file_name"]] for match in matches]

    def refusal(self, user=None, **query):
        with pytest.raises(HTTPError) as refused:
            self.search(user, **query)
        return refused.value.code


# The tests share one server, which is slow to fill. Those that change reports make their own projects.
@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("search") / "data"
    with TileServer() as tiles, Server(data, "--tile-url", tiles.url, "--models", MODELS) as server:
        yield server


@pytest.fixture(scope="module")
def owner(server):
    return server.add_user("owner")


@pytest.fixture(scope="module")
def town(owner):
    town = Project(owner, "town", "litter")
    for subject in sorted(PHOTOS.keys() - FLOWERS):
        town.post(subject)
    town.post("scabious", title="By the quay", fields={"size": "small"}, latitude=53)
    wisteria = town.post("wisteria", title="Over the fence", fields={"size": "large"})
    owner.call("PATCH", f"{town.api}/reports/{wisteria}", {"status": "scheduled"})
    town.wait()
    return town


@pytest.fixture
def office(server, owner):
    with sync_playwright() as playwright, playwright.chromium.launch(**CHROMIUM) as browser:
        office = WatchedPage(browser.new_context(base_url=server.url))
        office.sign_in(owner)
        yield office
    assert office.unexpected_errors() == []


@pytest.mark.parametrize("subject", [subject for subject in PHOTOS if subject not in FLOWERS])
def test_a_photo_is_found_first_by_what_it_shows(town, subject):
    found = town.find(picture=subject)
    assert found[0] == subject and len(found) <= 3


def test_matches_name_their_photos_and_come_best_first(town):
    first, second = town.search(picture="flowers", limit=2)["matches"]
    assert {first["photo"], second["photo"]} == set(map(town.photo, FLOWERS))
    assert first["score"] >= second["score"] > 0


@pytest.mark.parametrize(
    ("narrowing", "subject"),
    [
        ({"status": "scheduled"}, "wisteria"),
        ({"status": "open"}, "scabious"),
        ({"field.size": "large"}, "wisteria"),
        ({"field.size": "small"}, "scabious"),
        ({"bbox": "4.5,51.5,5.5,52.5"}, "wisteria"),
        ({"bbox": "4.5,52.5,5.5,53.5"}, "scabious"),
        ({"q": "fence"}, "wisteria"),
        ({"q": "quay"}, "scabious"),
    ],
    ids=str,
)
def test_a_filter_applies_before_the_ranking(town, narrowing, subject):
    assert town.find(picture="flowers", limit=1, **narrowing) == [subject]


def test_a_filter_that_leaves_out_the_match_finds_nothing_in_its_place(town):
    assert town.find(picture="cat", status="scheduled") == []


def test_a_photo_finds_its_like_but_not_itself(town):
    found = town.find(like=town.photo("scabious"))
    assert found[0] == "wisteria" and not {"scabious", "keyboard", "receipt"} & set(found)
    assert "wisteria" not in town.find(like=town.photo("scabious"), status="open")


def test_nonsense_finds_nothing(town):
    chance = random.Random(0)
    texts = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=chance.randint(6, 12))) for _ in range(30)]
    found = {text: town.find(picture=text) for text in [*texts, "asdfgh", "zzzzzz", "1234567", "?!", "ghjk lkjh"]}
    assert {text: subjects for text, subjects in found.items() if subjects} == {}


@pytest.mark.parametrize("thing", ["excavator", "mattress", "pizza", "giraffe", "scaffolding", "graffiti"])
def test_what_no_photo_shows_finds_nothing(town, thing):
    assert town.find(picture=thing) == []


def test_the_words_of_builders_and_councils_are_not_taken_for_nonsense(owner):
    # The corpus shows none of these things, but the model also knows a thing by its written name.
    depot, photos = Project(owner, "words"), {}
    for word in ["scaffolding", "mattress", "excavator", "bulldozer", "bollard", "kerb", "rebar", "hydrant", "CCTV"]:
        picture = Image.new("RGB", (400, 300), "white")
        ImageDraw.Draw(picture).text((200, 150), word, "black", ImageFont.load_default(64), anchor="mm")
        photos[word] = owner.post_photo(as_jpeg(picture), depot.slug)["properties"]["photos"][0]["id"]
    depot.wait()
    found = {word: [match["photo"] for match in depot.search(picture=word)["matches"]] for word in photos}
    assert [word for word, photo in photos.items() if photo not in found[word]] == []


def test_strangers_are_refused_even_in_a_public_project(server, town):
    outsider = server.add_user("outsider")
    assert fetch(f"{server.url}{town.api}/reports")[0] == 200
    for query in [{"picture": "cat"}, {"like": town.photo("cat")}]:
        assert fetch(f"{server.url}{town.api}/picture-search?{urlencode(query)}")[0] == 401
        assert town.refusal(outsider, **query) == 403
    assert fetch(f"{server.url}{town.api}/reports/{town.reports['receipt']['id']}/recognition")[0] == 401


def test_a_contributor_finds_only_their_own_photo_though_another_fits_better(server, owner):
    fields, surveyor = Project(owner, "fields"), server.add_user("surveyor")
    owner.call("PUT", f"{fields.api}/members/surveyor", {"role": "contributor"})
    fields.post("wisteria")
    fields.post("scabious", surveyor)
    fields.wait()

    assert fields.find(picture="pink flowers") == ["wisteria", "scabious"]
    assert fields.find(surveyor, picture="pink flowers", limit=1) == ["scabious"]
    assert fields.find(like=fields.photo("scabious")) == ["wisteria"]
    assert fields.find(surveyor, like=fields.photo("scabious")) == []
    assert fields.refusal(surveyor, like=fields.photo("wisteria")) == 404


def test_a_binned_report_is_found_again_only_if_it_is_restored(owner):
    depot = Project(owner, "depot")
    lizard = depot.post("lizard")
    depot.wait()
    assert depot.find(picture="lizard") == ["lizard"]

    owner.call("DELETE", f"{depot.api}/reports/{lizard}")
    assert depot.find(picture="lizard") == []
    owner.call("POST", f"{depot.api}/reports/{lizard}/restore")
    assert depot.find(picture="lizard") == ["lizard"]


def test_an_erased_report_is_not_found_nor_taken_for_the_next_one(owner):
    yard = Project(owner, "yard")
    lizard = yard.post("lizard")
    yard.wait()
    assert yard.find(picture="lizard") == ["lizard"]

    for place in ["reports", "bin"]:
        owner.call("DELETE", f"{yard.api}/{place}/{lizard}")
    yard.post("keyboard")
    yard.wait()
    assert (yard.find(picture="lizard"), yard.find(picture="keyboard")) == ([], ["keyboard"])
    assert yard.refusal(like=yard.photo("lizard")) == 404


def test_a_moved_report_is_found_only_in_its_new_project(owner):
    north, south = Project(owner, "north"), Project(owner, "south")
    lizard = north.post("lizard")
    south.post("keyboard")
    north.wait()
    south.wait()
    assert (north.find(picture="lizard"), south.find(picture="lizard")) == (["lizard"], [])

    for source, target in [(north, south), (south, north)]:
        owner.call("POST", f"{source.api}/report-moves", {"reports": [lizard], "to_project": target.slug})
        target.wait()
        assert (source.find(picture="lizard"), target.find(picture="lizard")) == ([], ["lizard"])


def test_a_suggestion_changes_nothing_until_someone_takes_it(owner, office):
    shore = Project(owner, "shore")
    field = {"key": "ground", "kind": "choice", "choices": ["forest", "beach", "street"]}
    owner.call("PUT", f"{shore.api}/forms", {"forms": [{"key": "report", "name": "Report", "fields": [field]}]})
    beach = shore.post("beach", fields={"ground": "street"})
    shore.wait()
    address = f"{shore.api}/reports/{beach}"
    assert owner.call("GET", f"{address}/recognition")["suggestions"] == {"ground": "beach"}

    office.page.goto(f"/projects/shore/reports/{beach}")
    assert owner.call("GET", address)["properties"]["fields"] == {"ground": "street"}
    office.submit("Use “beach”")
    assert owner.call("GET", address)["properties"]["fields"] == {"ground": "beach"}
    expect(office.page.get_by_text("From the picture")).to_have_count(0)


def test_a_member_searches_by_picture_in_the_explorer_and_asks_for_more_like_it(town, office):
    page = office.page
    page.goto("/projects/town")
    cards, box = page.locator(".photo-card"), page.get_by_label("In the picture")
    expect(cards).to_have_count(len(PHOTOS))

    box.fill("qzxjkv wqpfh")
    box.press("Enter")
    expect(page.get_by_text("No picture matches")).to_be_visible()
    page.wait_for_load_state()
    box.fill("pink flowers")
    box.press("Enter")
    expect(cards.first).to_contain_text("Over the fence")
    expect(page.get_by_role("status").filter(has_text="by picture")).to_be_visible()

    follow(cards.first)
    office.follow("More like this")
    expect(cards.first).to_contain_text("By the quay")
    follow(page.get_by_role("link", name="Similar to one photo"))
    expect(cards).to_have_count(len(PHOTOS))
