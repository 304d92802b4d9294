import json
import re
import subprocess
from pathlib import Path

import pytest
from machine import eventually, output_of
from PIL import Image

PASSWORD = "correct horse battery"
LOCAL = "http://127.0.0.1:8080"


def do_the_main_job(run, administer, program, url, folder, seen_as):
    """Sends a photo by the command line, and asks for it, its place and the pages. Returns the token."""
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


def back_up_by_the_manuals_cron_line(machine):
    manual = (Path(__file__).parents[2] / "docs/backups.md").read_text()
    job = re.search(r"^\d+ \d+ \* \* \* (root .* (\S+))$", manual, re.MULTILINE)
    machine.run("install", "-d", "-o", "trigpoint", job[2])
    (machine.root / "etc/cron.d/trigpoint").write_text(f"* * * * * {job[1]}\n")
    machine.run("systemctl", "restart", "cron")
    eventually(lambda: machine.run("test", "-s", f"{job[2]}/backup.sqlite"))
    (machine.root / "etc/cron.d/trigpoint").unlink()


def test_make_install_needs_neither_its_clone_nor_the_toolchain(built, tmp_path):
    program, store = built / "prefix/bin/trigpoint", {"TRIGPOINT_DATA": str(tmp_path / "data")}
    assert not re.search("swift|Foundation|dispatch", output_of("ldd", program))
    with subprocess.Popen([program, "serve", "--listen", "127.0.0.1:0"], env=store, stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().split()[-1]

            def administer(*arguments, text=None):
                return output_of(program, *arguments, text=text, env=store)

            do_the_main_job(output_of, administer, program, url, tmp_path, str(tmp_path))
        finally:
            server.terminate()


def test_the_package_is_complete_and_confined(machine):
    assert machine.missing_libraries == ""
    assert machine.run("trigpoint", "--version").split()[1] == machine.run("dpkg-query", "-Wf${Version}", "trigpoint")
    assert "trigpoint backup" in machine.run("man", "trigpoint")
    machine.run("test", "-s", "/usr/share/bash-completion/completions/trigpoint")
    machine.run("systemd-analyze", "security", "--threshold=20", "trigpoint")


def test_the_service_does_the_main_job_behind_caddy_and_its_data_outlives_the_package(machine):
    def administer(*arguments, text=None):
        return machine.run("trigpoint-admin", *arguments, text=text)

    eventually(lambda: machine.run("curl", "--fail", "--silent", f"{LOCAL}/healthz"))
    assert "/set-up/" in machine.run("journalctl", "--unit", "trigpoint")
    token = do_the_main_job(machine.run, administer, "trigpoint", LOCAL, machine.root / "root", "/root")
    machine.run("install", "-d", "-o", "trigpoint", "/var/backups/trigpoint")
    assert "1 new" in administer("backup", "--output", "/var/backups/trigpoint")
    back_up_by_the_manuals_cron_line(machine)

    # For localhost, Caddy makes its own certificate.
    example = (machine.root / "usr/share/doc/trigpoint/Caddyfile").read_text()
    (machine.root / "etc/caddy/Caddyfile").write_text(example.replace("photos.example.org", "localhost"))
    machine.run(
        "sed", "-Ei", r"s/^#(.*(PUBLIC_URL|PROXY))/\1/; s/photos.example.org/localhost/", "/etc/default/trigpoint"
    )
    machine.run("systemctl", "restart", "caddy", "trigpoint")
    authority = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
    curl = ["curl", "--fail", "--silent", "--show-error", "--cacert", authority, "--oauth2-bearer", token]
    reply = eventually(
        lambda: machine.run(*curl, "--include", "-X", "POST", "https://localhost/api/v1/users/ada/reset-link")
    )
    assert "https://localhost/reset/" in reply.replace("\\/", "/")
    request_id = re.search(r"x-request-id: ([-0-9a-f]{36})", reply)[1]
    eventually(lambda: machine.run("journalctl", "--unit", "trigpoint", "--grep", request_id))

    machine.run("dpkg", "--install", "/root/trigpoint.deb")
    assert "gate.jpg" in machine.run(*curl, "https://localhost/api/v1/projects/demo/reports")
    assert administer("check").endswith("all is well.")
    machine.run("dpkg", "--purge", "trigpoint")
    assert len(list(machine.root.glob("var/lib/trigpoint/originals/*/*/*"))) == 1
