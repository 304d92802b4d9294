"""Tests multipart requests as other HTTP clients write them."""

import json

import pytest
from harness import run
from photos import jpeg

REPORTS = "/api/v1/projects/fields/reports"


@pytest.mark.parametrize(
    ("parameters", "disposition", "name"),
    [
        # .NET's MultipartFormDataContent quotes the boundary, and a name only where it must.
        ('boundary="edge"', "name=photo; filename=gate.jpg; filename*=utf-8''gate.jpg", "gate.jpg"),
        (
            'boundary="edge"',
            "name=photo; filename=\"=?utf-8?B?U8O8ZC5qcGc=?=\"; filename*=utf-8''S%C3%BCd.jpg",
            "Süd.jpg",
        ),
        ("boundary=edge; charset=UTF-8", 'name="photo"; filename="gate.jpg"', "gate.jpg"),
        ("charset=UTF-8;Boundary=edge", 'filename="a; name=b.jpg"; Name="photo"', "a; name=b.jpg"),
    ],
)
def test_a_report_arrives_in_any_legal_spelling(owner, parameters, disposition, name):
    photo = jpeg()
    body = (
        b'--edge\r\nContent-Type: text/plain\r\nContent-Disposition: form-data; name=report\r\n\r\n{"title": "Gate"}'
        + f"\r\n--edge\r\nContent-Disposition: form-data; {disposition}\r\n\r\n".encode()
        + photo
        + b"\r\n--edge--\r\n"
    )
    reply = owner.send("POST", REPORTS, body, {"Content-Type": f"multipart/form-data; {parameters}"})
    report = json.loads(reply)["properties"]
    assert (report["title"], [one["file_name"] for one in report["photos"]]) == ("Gate", [name])


def test_curl_can_nest_several_files_in_one_part(owner, tmp_path):
    for seed in range(2):
        (tmp_path / f"{seed}.jpg").write_bytes(jpeg(seed=seed))
    options = ["--oauth2-bearer", owner.token, "-F", "photo=@0.jpg,1.jpg", "-F", 'report={"title": "Gate"}']
    report = json.loads(run("curl", "-sS", *options, owner.url + REPORTS, cwd=tmp_path))["properties"]
    assert (report["title"], [one["file_name"] for one in report["photos"]]) == ("Gate", ["0.jpg", "1.jpg"])
