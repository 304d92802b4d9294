import re
from pathlib import Path

from container import eventually
from debian import typed
from journey import upload_and_read_back, wait_for_server


def back_up_by_the_manuals_cron_line(container):
    manual = (Path(__file__).parents[2] / "docs/backups.md").read_text()
    job = re.search(r"^\d+ \d+ \* \* \* (root .* (\S+))$", manual, re.MULTILINE)
    container.run("install", "-d", "-o", "trigpoint", job[2])
    (container.root / "etc/cron.d/trigpoint").write_text(f"* * * * * {job[1]}\n")
    container.run("systemctl", "restart", "cron")
    eventually(lambda: container.run("test", "-s", f"{job[2]}/backup.sqlite"))
    (container.root / "etc/cron.d/trigpoint").unlink()


def test_the_package_is_complete_and_confined(container):
    assert container.run("trigpoint", "--version").split()[1] == container.run(
        "dpkg-query", "-Wf${Version}", "trigpoint"
    )
    assert "trigpoint backup" in container.run("man", "trigpoint")
    container.run("test", "-s", "/usr/share/bash-completion/completions/trigpoint")
    container.run("systemd-analyze", "security", "--threshold=20", "trigpoint")


def test_only_debian_12_gets_a_copy_of_libheif_and_it_is_declared(container, release):
    declared = [
        (container.root / "usr/lib/trigpoint/libheif/libheif.so.1").exists(),
        "Upstream-Name: libheif" in (container.root / "usr/share/doc/trigpoint/copyright").read_text(),
        "Built-Using: libheif" in container.run("dpkg", "--status", "trigpoint"),
    ]
    assert declared == [release == "bookworm"] * 3


def test_the_service_takes_an_upload_behind_caddy_and_its_data_outlives_the_package(container):
    def administer(*arguments, text=None):
        return container.run("trigpoint-admin", *arguments, text=text)

    wait_for_server(container)
    assert "/set-up/" in container.run(*typed("sudo journalctl -u trigpoint"))
    token = upload_and_read_back(container, "trigpoint", administer)
    container.run(*typed("sudo trigpoint-admin doctor"))
    originals = sorted(container.root.glob("var/lib/trigpoint/originals/*/*/*"))
    container.run("install", "-d", "-o", "trigpoint", "/var/backups/trigpoint")
    assert f"{len(originals)} new" in administer("backup", "--output", "/var/backups/trigpoint")
    back_up_by_the_manuals_cron_line(container)

    # For localhost, Caddy makes its own certificate.
    example = (container.root / "usr/share/doc/trigpoint/Caddyfile").read_text()
    (container.root / "etc/caddy/Caddyfile").write_text(example.replace("photos.example.org", "localhost"))
    container.run(
        "sed", "-Ei", r"s/^#(.*(PUBLIC_URL|PROXY))/\1/; s/photos.example.org/localhost/", "/etc/default/trigpoint"
    )
    container.run(*typed("sudo systemctl restart caddy trigpoint"))
    authority = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
    curl = ["curl", "--fail", "--silent", "--show-error", "--cacert", authority, "--oauth2-bearer", token]
    reply = eventually(
        lambda: container.run(*curl, "--include", "-X", "POST", "https://localhost/api/v1/users/ada/reset-link")
    )
    assert "https://localhost/reset/" in reply.replace("\\/", "/")
    request_id = re.search(r"x-request-id: ([-0-9a-f]{36})", reply)[1]
    eventually(lambda: container.run("journalctl", "--unit", "trigpoint", "--grep", request_id))

    container.run("sh", "-c", "dpkg --install /root/dist/trigpoint_*.deb")
    assert "gate.jpg" in container.run(*curl, "https://localhost/api/v1/projects/demo/reports")
    assert administer("check").endswith("all is well.")
    container.run("dpkg", "--purge", "trigpoint")
    assert originals and all(original.exists() for original in originals)
