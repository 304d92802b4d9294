"""A project whose newest reports say nothing true about its columns, for GIS programs that guess from them."""

from community import API, found
from harness import lines_of, trigpoint
from photos import jpeg

FIELDS = {"depth": "number", "width": "number", "wet": "yes_no", "seen": "date", "code": "text"}


def found_survey(server, folder):
    """Creates `town`, and returns its owner.

    It has the imported reports `old` and `later`, and then `photo` and `new 0` to `new 10`, with no position.
    """
    owner = found(server, "litter", features={"hold_for_release": False})
    forms = owner.call("GET", f"{API}/forms")["forms"]
    forms[0]["fields"] += [{"key": key, "kind": kind} for key, kind in FIELDS.items()]
    owner.call("PUT", f"{API}/forms", {"forms": forms})
    rows = ["old,50,4,2026-01-05T12:00:00Z,2.75,1.5,yes,2026-03-01,B7", "later,51,4,2026-02-10T12:00:00Z,,,,,"]
    (folder / "in.csv").write_text("\n".join([f"title,lat,lon,time,{','.join(FIELDS)}", *rows]))
    lines_of(trigpoint("import", folder / "in.csv", "--project", "town", "--publish", "--json", user=owner))
    owner.post_photo(jpeg(taken="2020:05:31 14:30:00"), "town", title="photo")
    values = {"depth": 2, "seen": "2025-01-01", "code": "2025-01-01"}
    for number in range(11):
        owner.post_photo(jpeg(seed=number + 1), "town", title=f"new {number}", fields=values)
    return owner
