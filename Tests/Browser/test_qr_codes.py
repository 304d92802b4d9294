import subprocess

from harness import PASSWORD, Server
from PIL import Image
from playwright.sync_api import expect

DARK_PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


def scan(picture):
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", picture]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def scan_page(page, folder):
    page.screenshot(path=folder / "page.png", full_page=True)
    return scan(folder / "page.png")


def test_the_codes_open_the_project_and_let_someone_join(server, owner, open_page, tmp_path):
    watched = open_page(owner, **DARK_PHONE)
    page = watched.page
    page.goto("/projects/fields/phones")
    assert scan_page(page, tmp_path) == f"{server.url}/app/#project=fields"
    for tab in page.get_by_role("navigation", name="Project").get_by_role("link").all():
        expect(tab).to_be_in_viewport(ratio=0.99)

    watched.submit("Make invitation code")
    app, secret = scan_page(page, tmp_path).split("#join=")
    assert app == f"{server.url}/app/"
    joined = owner.call("POST", "/api/v1/join", {"secret": secret, "account": {"name": "crew", "password": PASSWORD}})
    assert joined["project"]["role"] == "contributor"

    page.goto("/projects/fields/members")
    watched.submit("Make invitation link")
    link = page.get_by_label("Invitation link").input_value()
    assert scan_page(page, tmp_path) == link.replace("/join/", "/app/#join=")


def test_the_code_in_the_terminal_leads_to_the_trust_page(tmp_path):
    with Server(tmp_path / "data", "--lan", "--public-url", "https://barn.local:8443") as server:
        lines = []
        while set(line := server.printed(r"(.+)")) <= set(" ▀▄█"):
            lines.append(line)
    pixels = [0 if block in dark else 255 for line in lines for dark in ["▀█", "▄█"] for block in line]
    code = Image.frombytes("L", (len(lines[0]), 2 * len(lines)), bytes(pixels))
    code.resize((6 * code.width, 6 * code.height), Image.Resampling.NEAREST).save(tmp_path / "code.png")
    assert scan(tmp_path / "code.png") == "https://barn.local:8443/trust"
