"""Reads the paths of the server's screens and other routes from its source, so that no new one is overlooked."""

import re

from harness import ROOT

# These are not added by a plain `addScreen(Pages.name`.
OTHER_SCREENS = {"home", "project", "embed", "share", "moderation", "removed", "leaderboard", "sendReport"}
OTHER_SCREENS |= {"importTasks", "importAreas", "importPlaces", "importMembers", "importJobs"}
OTHER_SCREENS |= {"clientGallery", "clientComparisons", "clientReport"}


def screen_patterns():
    """A regular expression for each screen's path, by its name in `Pages`."""
    source = swift_in("Sources/Server")
    names = OTHER_SCREENS | set(re.findall(r"addScreen\(Pages\.(\w+)[,)]", source))
    templates = templates_of("Pages", source)
    return {name: pattern(name, templates) for name in names}


def get_patterns():
    """A regular expression for each GET route outside the API, by a name such as `OGC.items`.

    They come from the permission rules, which a Swift test compares with the server's routes. A rule with a form is
    for a POST.
    """
    source, rules = swift_in("Sources/Server"), swift_in("Tests/TrigpointServerTests/Permissions")
    without_text = re.sub(r'#".*?"#|"(?:\\.|[^"\\\n])*"', '""', rules)
    calls = re.findall(r"\.(?:page|integration)\(\s*(\w+)\.(\w+),((?:[^()]|\([^()]*\))*)\)", without_text)
    gets = {(owner, name) for owner, name, arguments in calls if "form:" not in arguments}
    templates = {owner: templates_of(owner, source) for owner in {owner for owner, _ in gets}}
    return {f"{owner}.{name}": pattern(name, templates[owner]) for owner, name in gets}


def swift_in(folder):
    return "".join(file.read_text() for file in (ROOT / folder).rglob("*.swift"))


def templates_of(owner, source):
    """The text of each `PathTemplate` that a Swift type declares, by its name."""
    declarations = re.findall(
        rf"^(?:package \w+|extension) {owner}(?:: [\w, ]+)? \{{.*?^\}}", source, re.DOTALL | re.MULTILINE
    )
    return dict(re.findall(r'let (\w+): PathTemplate = "(.*)"', "".join(declarations)))


def pattern(name, templates):
    whole = re.sub(r"\\\(prefix: (\w+)\)", lambda prefix: pattern(prefix[1], templates), templates[name])
    return re.sub(r"\\\(\.\w+\)", "[^/]+", whole)
