"""The manual's commands work, and its links lead somewhere."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import textwrap
from base64 import b64encode
from urllib.parse import unquote

import pytest
from authority import Authority
from bundles import Key
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from harness import PASSWORD, PROGRAM, ROOT, Server, eventually, run, stable_port
from photos import jpeg

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
NEEDS_ROOT_OR_A_BUILD = re.compile(r"^(?:sudo|make|apt|systemctl)\b.*", re.MULTILINE)
PRELUDE = r"""
set -euo pipefail
shopt -s inherit_errexit

# The file records a failure that the shell would ignore, as in `export ID=$(curl ...)`.
curl() { command curl --fail --silent --show-error "$@" || { touch ~/curl-failed; return 1; }; }

try_server() (
    trigpoint serve "$@" --data ~/second-server --listen "127.0.0.1:$SPARE_PORT" &
    trap "kill $!; wait $!" EXIT
    scheme=http
    [[ $* != *--lan* && $* != *--tls-cert* ]] || scheme=https
    until command curl --fail --silent --insecure "$scheme://127.0.0.1:$SPARE_PORT/healthz"; do
        kill -0 $!
        ((SECONDS < 60))
        sleep 0.1
    done
)
set -x
"""
TRACK = """<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>
<trkpt lat="52.375" lon="4.875"><time>2026-05-01T07:55:00Z</time></trkpt>
<trkpt lat="52.376" lon="4.876"><time>2026-05-01T08:05:00Z</time></trkpt>
</trkseg></trk></gpx>"""


def name_of(page):
    return str(page.relative_to(ROOT))


def commands_of(page):
    return "".join(textwrap.dedent(text) for _, language, text in BLOCK.findall(page.read_text()) if language == "sh")


def runnable_commands_of(page):
    return NEEDS_ROOT_OR_A_BUILD.sub("", commands_of(page)).strip()


def write_samples(folder):
    """Writes the files that the pages name."""
    for seed, name in enumerate(["photo.jpg", "photos/gate.jpg", "Pictures/gate.jpg", "DCIM/IMG_0001.JPG"]):
        position = None if name.startswith("DCIM") else (52.375, 4.875)
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(jpeg(position, taken="2026:05:01 10:00:00", seed=seed))
    (folder / "walk.gpx").write_text(TRACK)
    (folder / "reports.csv").write_text("title,lat,lon,Noted\nSofa,52.37,4.87,2026-05-01\n")
    (folder / "password.txt").write_text(PASSWORD + "\n")
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=photos.example.org"
    run("openssl", *certificate.split(), "-out", "fullchain.pem", "-keyout", "privkey.pem", cwd=folder)


def add_projects(admin, folder):
    """Adds `streets`, and `demo` with a signed photo.jpg, whose report is saved as report.json."""
    admin.call("POST", "/api/v1/projects", {"slug": "streets", "preset": "litter"})
    admin.call("POST", "/api/v1/projects", {"slug": "demo", "preset": "inspection"})
    key, photo = Key(), (folder / "photo.jpg").read_bytes()
    record = json.dumps({"version": 1, "sha256": hashlib.sha256(photo).hexdigest()})
    signature = b"".join(half.to_bytes(32) for half in decode_dss_signature(key.sign(record.encode())))
    capture = {"record": record, "signature": b64encode(signature).decode(), "public_key": b64encode(key.der).decode()}
    (folder / "report.json").write_text(json.dumps(admin.post_photo(photo, "demo", captures=[capture])))


def adapted(script, server):
    """The script with the test's own addresses and folders."""
    script = script.replace("\\\n", "").replace("http://127.0.0.1:8080", server.url)
    script = script.replace("/var/lib/trigpoint", str(server.data)).replace("/mnt/backup/trigpoint", "./backup")
    script = re.sub(
        r"^trigpoint serve\b(.*)",
        lambda line: "try_server" + re.sub(r"--(data|listen) \S+", "", line[1]),
        script,
        flags=re.MULTILINE,
    )
    # There is no terminal on which it could ask.
    return re.sub(r"(?m)^trigpoint login$", r"\g<0> --user admin --password-stdin < password.txt", script)


@pytest.fixture
def server(tmp_path):
    with Authority(tmp_path / "authority") as authority:
        shutil.copy(authority.root, tmp_path / "authority.pem")
        with Server(tmp_path / "data", "--timestamp-url", authority.url, store=[]) as server:
            yield server


@pytest.mark.parametrize("page", list(filter(runnable_commands_of, PAGES)), ids=name_of)
def test_a_pages_commands_work_in_order(page, server, tmp_path):
    write_samples(tmp_path)
    script = adapted(runnable_commands_of(page), server)
    addresses = re.findall(r"(?<!--public-url )\b\w+://[^/\s'\"]+", script)
    assert set(addresses) <= {server.url}, "a command would reach another host"
    admin = server.add_user("admin", "--admin")
    if "project create demo" not in script:
        add_projects(admin, tmp_path)
    if "authority.pem" in script:
        eventually(lambda: b"stamped.sha256" in admin.send("GET", "/api/v1/projects/demo/export?format=evidence"))
    environment = {
        "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "LANG": "C.UTF-8",
        "TOKEN": admin.token,
        "TRIGPOINT_SERVER": server.url,
        "SPARE_PORT": str(stable_port()),
    }
    if "trigpoint login" not in script:
        environment["TRIGPOINT_TOKEN"] = admin.token
    run("bash", "-c", PRELUDE + script, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, errors="replace")
    assert not (tmp_path / "curl-failed").exists()


def test_commands_that_need_root_or_a_build_are_run_by_the_package_tests_or_by_ci():
    tested = set((ROOT / ".ci/run").read_text().splitlines())
    for source in ROOT.glob("Tests/Package/*.py"):
        tested.update(re.findall(r'typed\("([^"]+)"', source.read_text()))
    lines = {line.split(" #")[0].strip() for page in PAGES for line in NEEDS_ROOT_OR_A_BUILD.findall(commands_of(page))}
    assert lines - tested == set()


def prose_of(page):
    return BLOCK.sub("", page.read_text())


def anchors_of(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    names = [re.sub(r"\]\(.*?\)|[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{name}-{earlier}" if (earlier := names[:place].count(name)) else name for place, name in enumerate(names)}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"], ids=name_of)
def test_a_pages_links_resolve(page):
    def resolves(link):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\((?!\w+:)([^)\s]+)", re.sub(r"`[^`]*`", "", prose_of(page)))
    assert [link for link in links if not resolves(link)] == []
