import json
import re
import subprocess
from pathlib import Path

import pytest
from container import eventually, output_of
from PIL import Image

PASSWORD = "correct horse battery"
LOCAL = "http://127.0.0.1:8080"


def upload_and_read_back(run, administer, program, url, folder, seen_as):
    """Uploads a photo with the command line, then fetches it, its position and the pages. Returns the token."""
    exif = Image.Exif()
    exif.get_ifd(0x8825).update({1: "N", 2: (52.0, 22.0, 30.0), 3: "E", 4: (4.0, 52.0, 30.0)})
    Image.effect_mandelbrot((2000, 1500), (-2, -1.2, 1, 1.2), 50).convert("RGB").save(folder / "gate.jpg", exif=exif)
    administer("user", "add", "ada", "--admin", "--password-stdin", text=PASSWORD)
    token = administer("token", "create", "ada")
    login = {"TRIGPOINT_SERVER": url, "TRIGPOINT_TOKEN": token, "HOME": seen_as}
    run(program, "project", "create", "demo", "--preset", "inspection", env=login)
    run(program, "upload", f"{seen_as}/gate.jpg", "--project", "demo", env=login)

    def get(path, *options):
        return run("curl", "--fail", "--silent", "--show-error", "--oauth2-bearer", token, url + path, *options)

    [report] = json.loads(get("/api/v1/projects/demo/reports"))["features"]
    assert report["geometry"]["coordinates"] == pytest.approx([4.875, 52.375])
    assert "Amsterdam" in json.dumps(report)
    [photo] = report["properties"]["photos"]
    for kind in "original", "thumbnail":
        get(photo[f"{kind}_url"], "--output", f"{seen_as}/{kind}")
    assert (folder / "original").read_bytes() == (folder / "gate.jpg").read_bytes()
    assert Image.open(folder / "thumbnail").format == "JPEG"
    for page in "/projects/demo", "/app/":
        assert len(get(re.search(r'<script[^>]* src="([^"]+)"', get(page))[1])) > 1000
    assert re.search(r"ok +decoders", administer("doctor"))
    return token


def back_up_by_the_manuals_cron_line(container):
    manual = (Path(__file__).parents[2] / "docs/backups.md").read_text()
    job = re.search(r"^\d+ \d+ \* \* \* (root .* (\S+))$", manual, re.MULTILINE)
    container.run("install", "-d", "-o", "trigpoint", job[2])
    (container.root / "etc/cron.d/trigpoint").write_text(f"* * * * * {job[1]}\n")
    container.run("systemctl", "restart", "cron")
    eventually(lambda: container.run("test", "-s", f"{job[2]}/backup.sqlite"))
    (container.root / "etc/cron.d/trigpoint").unlink()


def test_make_install_needs_neither_its_clone_nor_the_toolchain(built, tmp_path):
    program, store = built / "prefix/bin/trigpoint", {"TRIGPOINT_DATA": str(tmp_path / "data")}
    assert not re.search("swift|Foundation|dispatch", output_of("ldd", program))
    with subprocess.Popen([program, "serve", "--listen", "127.0.0.1:0"], env=store, stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().split()[-1]

            def administer(*arguments, text=None):
                return output_of(program, *arguments, text=text, env=store)

            upload_and_read_back(output_of, administer, program, url, tmp_path, str(tmp_path))
        finally:
            server.terminate()


def test_the_package_is_complete_and_confined(container):
    assert container.missing_libraries == ""
    assert container.run("trigpoint", "--version").split()[1] == container.run(
        "dpkg-query", "-Wf${Version}", "trigpoint"
    )
    assert "trigpoint backup" in container.run("man", "trigpoint")
    container.run("test", "-s", "/usr/share/bash-completion/completions/trigpoint")
    container.run("systemd-analyze", "security", "--threshold=20", "trigpoint")


def test_the_service_takes_an_upload_behind_caddy_and_its_data_outlives_the_package(container):
    def administer(*arguments, text=None):
        return container.run("trigpoint-admin", *arguments, text=text)

    eventually(lambda: container.run("curl", "--fail", "--silent", f"{LOCAL}/healthz"))
    assert "/set-up/" in container.run("journalctl", "--unit", "trigpoint")
    token = upload_and_read_back(container.run, administer, "trigpoint", LOCAL, container.root / "root", "/root")
    container.run("install", "-d", "-o", "trigpoint", "/var/backups/trigpoint")
    assert "1 new" in administer("backup", "--output", "/var/backups/trigpoint")
    back_up_by_the_manuals_cron_line(container)

    # For localhost, Caddy makes its own certificate.
    example = (container.root / "usr/share/doc/trigpoint/Caddyfile").read_text()
    (container.root / "etc/caddy/Caddyfile").write_text(example.replace("photos.example.org", "localhost"))
    container.run(
        "sed", "-Ei", r"s/^#(.*(PUBLIC_URL|PROXY))/\1/; s/photos.example.org/localhost/", "/etc/default/trigpoint"
    )
    container.run("systemctl", "restart", "caddy", "trigpoint")
    authority = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
    curl = ["curl", "--fail", "--silent", "--show-error", "--cacert", authority, "--oauth2-bearer", token]
    reply = eventually(
        lambda: container.run(*curl, "--include", "-X", "POST", "https://localhost/api/v1/users/ada/reset-link")
    )
    assert "https://localhost/reset/" in reply.replace("\\/", "/")
    request_id = re.search(r"x-request-id: ([-0-9a-f]{36})", reply)[1]
    eventually(lambda: container.run("journalctl", "--unit", "trigpoint", "--grep", request_id))

    container.run("dpkg", "--install", "/root/trigpoint.deb")
    assert "gate.jpg" in container.run(*curl, "https://localhost/api/v1/projects/demo/reports")
    assert administer("check").endswith("all is well.")
    container.run("dpkg", "--purge", "trigpoint")
    assert len(list(container.root.glob("var/lib/trigpoint/originals/*/*/*"))) == 1
