"""Audits screens with axe-core, on a dark phone and a light desktop."""

from dataclasses import dataclass

import pytest
from axe_playwright_python.base import AXE_SCRIPT

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# WCAG asks that a page need no sideways scrolling at 320 px.
PHONE, DESKTOP = {"width": 320, "height": 700}, {"width": 1100, "height": 800}
DISPLAYS = [("phone, dark", PHONE, "dark"), ("desktop, light", DESKTOP, "light")]

# Colours and sizes are wrong while something fades in or moves. A toast's animation only starts when it is to go.
FIND_FAULTS = """async tags => {
    await new Promise(requestAnimationFrame);
    const moving = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < 1000);
    await Promise.allSettled(moving.map(({ finished }) => finished));

    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"], iframes: false });
    const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map(node => [id, `${node.html.slice(0, 160)}\\n${node.failureSummary}`]));
    for (const box of document.querySelectorAll("html, main, dialog[open], .feed-posts")) {
        if (box.scrollWidth > box.clientWidth)
            faults.push(["scrolls-sideways", `${box.localName} is ${box.scrollWidth} px wide in ${box.clientWidth}`]);
    }
    return faults;
}"""

SMALL_PHONE = {"width": 360, "height": 640}

# A screen's main button is the first in its top sheet, or else in the page. What covers it would get the tap.
FIND_MAIN_BUTTON_FAULT = """async () => {
    await new Promise(requestAnimationFrame);
    const screen = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    for (const box of [screen, document.documentElement, ...screen.querySelectorAll("main")]) box.scrollTop = 0;
    const button = [...screen.querySelectorAll(".button.primary, .shutter")].find(one => one.checkVisibility());
    if (!button) return null;
    const { left, width, top, bottom } = button.getBoundingClientRect();
    const isShown = [top + 2, bottom - 2].every(y => button.contains(document.elementFromPoint(left + width / 2, y)));
    const fault = button.disabled ? "is disabled" : isShown ? null : "needs scrolling";
    return fault && `“${button.textContent}” ${fault}`;
}"""


@dataclass
class Fault:
    screen: str
    rule: str
    detail: str

    def __str__(self):
        return f"{self.screen}: {self.rule}\n    " + self.detail.replace("\n", "\n    ")


class Audit:
    """Collects the accessibility faults of many screens, so that one run shows them all."""

    def __init__(self):
        self.faults = []

    def check(self, page, screen):
        # Inject axe once per page. `Axe.run` would send and compile it for every check.
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        # Starting with the current viewport saves one resize.
        for display, size, scheme in sorted(DISPLAYS, key=lambda display: display[1] != page.viewport_size):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            self.faults += [Fault(f"{screen} ({display})", *fault) for fault in page.evaluate(FIND_FAULTS, TAGS)]

    def check_main_button(self, page, screen):
        page.set_viewport_size(SMALL_PHONE)
        if fault := page.evaluate(FIND_MAIN_BUTTON_FAULT):
            self.faults.append(Fault(screen, "main-button", fault))

    def assert_no_faults(self):
        if self.faults:
            pytest.fail("\n".join(map(str, self.faults)), pytrace=False)
