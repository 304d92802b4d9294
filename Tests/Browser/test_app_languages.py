from dataclasses import dataclass

import pytest
from harness import PASSWORD
from phone import only_photo, site
from playwright.sync_api import expect


@dataclass
class Words:
    code: str
    locale: str
    password: str
    wrong_password: str
    shutter: str
    send_photo: str
    send: str
    job_number: str
    complaints: list[str]
    safety: str
    photos: str
    status: str
    zoom_in: str


GERMAN = Words(
    code="de",
    locale="de-AT",
    password="Passwort",
    wrong_password="Name oder Passwort ist falsch.",
    shutter="Foto aufnehmen",
    send_photo="1 Foto senden",
    send="Senden",
    job_number="Auftragsnummer",
    complaints=["Auftragsnummer: bitte angeben.", "Depth: muss zwischen 1 und 9 liegen."],
    safety="Sicherheit",
    photos="Meldungen",
    status="Eingereicht",
    zoom_in="Vergrößern",
)
SPANISH = Words(
    code="es",
    locale="es-MX",
    password="Contraseña",
    wrong_password="El nombre o la contraseña no son correctos.",
    shutter="Hacer foto",
    send_photo="Enviar 1 foto",
    send="Enviar",
    job_number="Número de obra",
    complaints=["Número de obra: campo obligatorio.", "Depth: debe estar entre 1 y 9."],
    safety="seguridad",
    photos="Avisos",
    status="Presentado",
    zoom_in="Acercar",
)


def preferring(*languages):
    return f"Object.defineProperty(navigator, 'languages', {{ value: {list(languages)}, configurable: true }});"


def expect_language(phone, code):
    expect(phone.page.locator("html")).to_have_attribute("lang", code)
    expect(phone.page.locator("#app button").first).to_be_visible()


def fetched_languages(proxy):
    return {request.path for request in proxy.seen("GET", "/app/text-")}


@pytest.mark.parametrize("words", [GERMAN, SPANISH], ids=lambda words: words.code)
def test_a_phone_reports_in_its_language_and_starts_offline_in_it(words, server, open_phone, proxy, audit):
    owner = site(server, {"key": "depth", "kind": "number", "minimum": 1, "maximum": 9})
    phone = open_phone(locale=words.locale)
    page = phone.page
    page.goto("/app/")
    page.locator("[name=name]").fill(owner.name)
    page.get_by_label(words.password).fill("not the password")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text(words.wrong_password)
    page.get_by_label(words.password).fill(PASSWORD)
    page.keyboard.press("Enter")

    phone.button(words.shutter).click()
    phone.button(words.send_photo).click()
    page.get_by_label("Depth").fill("12")
    phone.button(words.send, exact=True).click()
    expect(page.locator(".complaint")).to_have_text(words.complaints)
    expect(phone.button(words.zoom_in, exact=True)).to_be_visible()
    audit.check(page, f"A refused draft in {words.code}")
    page.get_by_label(words.job_number).fill("J-17")
    page.get_by_label("Depth").fill("2,5")
    phone.button(words.safety).click()
    phone.send_sheet(words.send)
    report, _ = only_photo(owner, "depot")
    assert report["properties"]["fields"] == {"job_number": "J-17", "category": "safety", "depth": 2.5}
    phone.tab(words.photos)
    expect(page.locator(".verdict")).to_have_text(words.status)
    audit.check(page, f"Photos in {words.code}")

    page.wait_for_function("() => navigator.serviceWorker.controller")
    proxy.drop_all()
    phone.restart(offline=True)
    expect(phone.button(words.shutter)).to_be_visible()
    expect_language(phone, words.code)
    assert fetched_languages(proxy) == {f"/app/text-{words.code}.js"}


def test_an_unknown_language_gets_english_and_a_change_waits_for_the_network(open_phone, proxy):
    phone = open_phone(locale="fi-FI")
    phone.page.goto("/app/")
    expect(phone.button("Sign in")).to_be_visible()
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    assert fetched_languages(proxy) == {"/app/text-en.js"}

    def start(fault, code):
        proxy.fault = fault
        phone.page.reload()
        expect_language(phone, code)

    def unreachable(request):
        return True

    def wifi_login(request):
        request.answer(200, b"<h1>Welcome to our Wi-Fi</h1>")
        return True

    phone.page.add_init_script(preferring("fi", "es-AR", "de", "en"))
    start(unreachable, "en")
    start(wifi_login, "en")
    start(lambda request: False, "es")
    start(unreachable, "es")
