"""Tests the API against its OpenAPI description."""

import json
import os
import subprocess
import sys
from pathlib import Path

from community import add_land
from harness import eventually
from page_client import PageClient
from photos import jpeg

# These would end the run's own sign-in, fill its project, or have the server call addresses that the run makes up.
EXCLUDED_OPERATIONS = (
    "^(signOut|revokeToken|deleteAccount|eraseUser|editUser|eraseContributions|deleteProject|changePassword"
    "|setQuota|.*Webhook.*|.*[pP]ush.*)$"
)


HOOKS = """
import schemathesis
schemathesis.serializer.alias(
    ["application/offset+octet-stream", "audio/mp4", "audio/webm"], "application/octet-stream"
)
"""


def test_schemathesis_finds_no_failure_and_no_reply_outside_its_schema(server, tmp_path):
    admin, api = server.add_user("admin", "--admin"), "/api/v1/projects/town"
    admin.call("POST", "/api/v1/projects", {"slug": "town", "preset": "litter"})
    admin.call("PATCH", api, {"features": dict.fromkeys(["paths", "places", "votes", "comments", "leaderboard"], True)})
    report = admin.post_photo(jpeg(), "town", latitude=50, longitude=4, fields={"kind": "litter"})
    task = admin.call("POST", f"{api}/tasks", {"name": "Gate", "assignee": "admin"})
    add_land(admin)
    server.add_user("crew")
    admin.call("PUT", f"{api}/members/crew", {"role": "contributor"})
    known = {"slug": "town", "id": report["id"], "photo": report["properties"]["photos"][0]["id"], "task": task["id"]}
    known |= {"area": admin.call("GET", f"{api}/areas")["features"][0]["id"], "user": "crew", "form": "report"}
    known["path"] = admin.call("GET", f"{api}/paths")["items"][0]["id"]
    known["round"] = admin.call("POST", f"{api}/rounds", {"name": "A", "assignee": "crew", "reports": [report["id"]]})[
        "id"
    ]
    known["import"] = json.loads(admin.send("POST", f"{api}/imports", b"lat,lon\n1,2"))["id"]
    admin.call("POST", f"{api}/imports/{known['import']}/runs", {"is_dry_run": False})
    known["run"] = eventually(lambda: admin.call("GET", f"{api}/import-runs")["items"])[0]["id"]
    (tmp_path / "hooks.py").write_text(HOOKS)
    parameters = "".join(f'"path.{name}" = "{value}"\n' for name, value in known.items())
    (tmp_path / "schemathesis.toml").write_text(f'hooks = "hooks.py"\n[parameters]\n{parameters}')
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"]
    command += [
        "--header",
        f"Authorization: Bearer {admin.token}",
        "--checks",
        checks,
        "--seed",
        "8",
        "--max-examples",
        "10",
    ]
    command += [
        "--phases",
        "fuzzing",
        "--exclude-operation-id-regex",
        EXCLUDED_OPERATIONS,
        "--suppress-health-check",
        "all",
    ]
    result = subprocess.run([*command, "--generation-database", "none"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-8000:]
    assert server.data.with_suffix(".log").read_text().count(" 200 ") > 200


def test_the_reference_page_has_every_operation_and_its_examples_run(server, owner, tmp_path):
    page = PageClient(server).open("/api")
    operations = sum(map(len, owner.call("GET", "/api/v1/openapi.json")["paths"].values()))
    assert len(page.root.findall(".//details")) == operations
    (tmp_path / "photo.jpg").write_bytes(jpeg())

    def run(name):
        script = page.text(f".//*[@id='{name}']//pre")
        settings = os.environ | {"TOKEN": owner.token, "SLUG": "demo"}
        return json.loads(subprocess.run(script, shell=True, cwd=tmp_path, env=settings, capture_output=True).stdout)

    assert run("createProject")["slug"] == "demo"
    assert run("postReport")["id"] == run("listReports")["features"][0]["id"] == run("export")["features"][0]["id"]
