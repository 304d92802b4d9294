"""Tests that the harness detects the errors that other tests rely on it to detect."""

from accessibility import Audit
from harness import WatchedPage, eventually


def test_a_watched_page_notes_each_kind_of_error_unless_it_is_declared(browser, tiles):
    with browser.new_context() as context:
        watched = WatchedPage(context)
        page = watched.page
        page.goto(tiles.url)
        tiles.is_down = True
        context.route("**/cut?*", lambda route: route.abort())
        watched.expect_error("404.*/(declared|favicon)")
        watched.is_offline = True
        page.evaluate("fetch('/cut?offline').catch(() => {})")
        watched.is_offline = False
        page.evaluate("Promise.allSettled(['/declared', '/missing', '/cut?online'].map(url => fetch(url)))")
        context.new_page().evaluate("console.error('logged'); void Promise.reject(new Error('thrown'))")

        def errors():
            watched.receive_events()
            return watched.unexpected_errors()

        wanted = ["/missing", "/cut?online", "logged", "thrown"]
        eventually(lambda: all(any(word in error for error in errors()) for word in wanted))
        assert len(errors()) == len(wanted)


def test_an_audit_notes_small_targets_faint_text_in_the_dark_and_sideways_scrolling(browser):
    with browser.new_context() as context:
        page, audit = context.new_page(), Audit()
        page.set_content(
            """<html lang=en><title>Faults</title>
            <style>
              button { width: 12px; height: 12px; padding: 0 }
              @media (prefers-color-scheme: dark) { p { color: #ddd } }
            </style>
            <button aria-label=One></button><button aria-label=Two></button><p style="width: 600px">Wide</p>"""
        )
        audit.check(page, "Faults")
    assert {fault.rule for fault in audit.faults} == {"target-size", "color-contrast", "scrolls-sideways"}
