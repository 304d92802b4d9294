"""Reads the paths of the server's screens from its source, so that no new one is overlooked."""

import re

from harness import ROOT

# These are not added by a plain `addScreen(Pages.name`.
OTHER_SCREENS = {"home", "project", "embed", "share", "moderation", "removed"}
OTHER_SCREENS |= {"importTasks", "importAreas", "importPlaces", "importMembers"}


def screen_patterns():
    """A regular expression for each screen's path, by its name in `Pages`."""
    source = "".join(file.read_text() for file in (ROOT / "Sources/Server").rglob("*.swift"))
    declarations = "".join(re.findall(r"^(?:package enum|extension) Pages \{.*?^\}", source, re.DOTALL | re.MULTILINE))
    templates = dict(re.findall(r'let (\w+): PathTemplate = "(.*)"', declarations))

    def pattern(name):
        whole = re.sub(r"\\\(prefix: (\w+)\)", lambda prefix: pattern(prefix[1]), templates[name])
        return re.sub(r"\\\(\.\w+\)", "[^/]+", whole)

    return {name: pattern(name) for name in OTHER_SCREENS | set(re.findall(r"addScreen\(Pages\.(\w+)[,)]", source))}
