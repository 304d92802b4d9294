"""Checks that Core gives the same results as native code and as WebAssembly."""

import ctypes
import json
import math
import random
import subprocess
from urllib.error import HTTPError

import pytest
from harness import ROOT
from phone import site
from photos import jpeg

NAN = math.nan
RETURNING = {"result", "gate_countdown", "distance", "spot_distance"}


def walk(rng):
    """Yields the calls of one shutter gate session, with fixes that are inaccurate, late, repeated or invalid."""
    latitude, longitude = rng.uniform(-89, 89), rng.choice([rng.uniform(-180, 180), 180])
    counts = [rng.choice([NAN, rng.randint(1, 12)]) for _ in range(2)]
    yield "gate_open", [rng.choice([10, 100]), rng.randint(0, 1), rng.randint(0, 1), *counts, 0]
    now, gap = 0, rng.choice([0, 0, 7.2e6])
    for step in range(30):
        now += rng.choice([0, 0.5, 1, 1, 1, 1, 7])
        fix = [latitude + rng.gauss(0, 1e-5), longitude + rng.gauss(0, 1e-5), rng.choice([3, 8, 8, 40, 300]), 12.5]
        fix += [1.8e12 + now * 1000, 1.8e12 + now * 1000 + gap]
        if rng.random() < 0.1:
            fix[rng.randrange(6)] = rng.choice([NAN, math.inf, -1e300, 0])
        yield "gate_add", [*fix, now]
        yield "gate_read", [now]
        yield from (("result", [index]) for index in range(13))
        if step >= 20:
            yield "gate_press" if step == 20 else "gate_countdown", [now]


def spot_and_marks(rng):
    latitude, longitude = rng.uniform(-89, 89), rng.uniform(-180, 180)
    yield "spot_distance", [latitude, longitude]
    yield "mark_sheet", [rng.choice([rng.randint(1, 9000), NAN]), rng.randint(1, 9000)]
    for call in [
        ("spot_open", [latitude, longitude, rng.choice([NAN, 50])]),
        ("mark_line", [rng.randint(0, 1), *(rng.random() for _ in range(4))]),
        ("mark_label", [rng.choice([rng.randint(0, 200), 1e9]), rng.random(), rng.choice([rng.random(), 1e300])]),
    ]:
        yield call
        yield from (("result", [index]) for index in range(10))
    yield "spot_distance", [latitude + rng.gauss(0, 2e-4), longitude]


def position_choice(rng):
    yield "position_open", [rng.choice([NAN, 0])]
    for photo in range(1, rng.randint(1, 5)):
        yield "position_of_photo", [rng.choice([NAN, photo])]
    yield "result", [0]


def cases():
    rng = random.Random(3)
    for _ in range(40):
        yield from walk(rng)
    for _ in range(300):
        angles = [rng.uniform(0, 360), rng.uniform(-180, 180), rng.uniform(-90, 90)]
        yield "attitude", [*angles, rng.choice([NAN, rng.uniform(0, 360)])]
        yield from (("result", [index]) for index in range(2))
        yield "distance", [rng.uniform(-90, 90), rng.uniform(-180, 180), rng.uniform(-90, 90), rng.uniform(-180, 180)]
        yield "sample_counts", [rng.choice([NAN, rng.randint(-5, 60)])]
        yield from (("result", [index]) for index in range(3))
    for _ in range(100):
        yield from spot_and_marks(rng)
        yield from position_choice(rng)


def test_the_native_and_webassembly_builds_agree(open_page):
    calls = list(cases())
    library = ctypes.CDLL(str(ROOT / ".build/debug/libTrigpointBridge.so"))
    for name in RETURNING:
        getattr(library, name).restype = ctypes.c_double
    results = [(name, getattr(library, name)(*map(ctypes.c_double, values))) for name, values in calls]
    native = [result for name, result in results if name in RETURNING]

    page = open_page().page
    page.goto("/app/")
    webassembly = page.evaluate(
        """async calls => {
            const imports = { wasi_snapshot_preview1: { random_get() {} } };
            const { instance } = await WebAssembly.instantiateStreaming(fetch('/app/core.wasm'), imports);
            return calls.map(([name, values]) => instance.exports[name](...values)).filter(r => r !== undefined);
        }""",
        [list(call) for call in calls],
    )
    assert webassembly == pytest.approx(native, rel=1e-12, abs=1e-12, nan_ok=True)
    assert len({value for value in native if not math.isnan(value)}) > 2000


# For each field, values that are accepted and then values that are not.
ANSWERS = {
    "job_number": (["J-17", " é\u0301 𝒥 ", 17], ["", "\u00a0", "a\u0007b"]),
    "category": (["safety", " SAFETY ", ["progress"], ""], ["Straße", ["safety", "progress"]]),
    "keywords": (["roof; Roof, gutter", ["İ", " "], []], [[str(n) for n in range(101)]]),
    "depth": (["12,5", "-0.25", 1e-7, "1 000,5", ""], ["1,234", "2001", "twelve", True]),
    "due": (["31.12.2026", "2028-02-29", ""], ["01/02/2026", "2027-02-29", "31.12.26", "1999-01-01"]),
    "is_urgent": (["YES", "n", True, 0], ["perhaps"]),
    "trade": (["ÉLECTRICITÉ", "trade  7", ""], ["electricite"]),
    "parts": (["bolt,  M8", ["NUT", "washer", "nut"], "nut; Other", ""], ["\u0001"]),
    "constructor": (["Any", ["a", "b"]], ["x" * 10_001]),
}
FIELDS = [
    {"key": "depth", "kind": "number", "minimum": -0.5, "maximum": 2000, "default": 1.5},
    {"key": "due", "kind": "date", "minimum": "2026-01-01"},
    {"key": "is_urgent", "kind": "yes_no", "shown_when": {"field": "category", "value": "safety"}, "default": True},
    {
        "key": "trade",
        "kind": "choice",
        "choices": ["Électricité", *(f"Trade {n}" for n in range(20))],
        "is_required": True,
        "shown_when": {"field": "is_urgent", "value": True},
    },
    {"key": "parts", "kind": "choices", "choices": ["Bolt, M8", "Nut"], "allows_other_choices": True, "default": "nut"},
    {"key": "constructor", "kind": "long_text"},
]


def test_the_phone_and_the_server_judge_a_form_alike(server, open_page):
    owner, rng, photo = site(server, *FIELDS), random.Random(4), jpeg(size=(16, 16))
    answers = [
        {key: rng.choice(kinds[rng.random() < 0.12]) for key, kinds in ANSWERS.items() if rng.random() < 0.85}
        for _ in range(150)
    ]

    def submit_to_server(fields):
        try:
            return owner.post_photo(photo, "depot", fields=fields)["properties"]["fields"]
        except HTTPError as refusal:
            return json.load(refusal)["detail"]

    entry = 'import { check } from "./forms/rules"; import { loadRules } from "./wasm/rules";'
    entry += "globalThis.rules = { check, loadRules };"
    bundling = ["esbuild", "--bundle", "--format=esm", "--target=es2022"]
    page = open_page().page
    page.goto("/app/")
    checks = page.evaluate(
        f"""async given => {{
            {subprocess.check_output(bundling, input=entry, cwd=ROOT / "web/app", text=True)}
            const [form, answers] = given;
            await rules.loadRules();
            return JSON.stringify(answers.map(fields => rules.check(form, {{ fields: JSON.parse(fields) }})));
        }}""",
        [owner.call("GET", "/api/v1/projects/depot/forms")["forms"][0], [json.dumps(fields) for fields in answers]],
    )

    # The app does not send answers to questions that it has stopped asking.
    checks = json.loads(checks)
    verdicts = [
        submit_to_server({key: value for key, value in fields.items() if key not in check["hidden"]})
        for fields, check in zip(answers, checks, strict=True)
    ]
    for fields, check, verdict in zip(answers, checks, verdicts, strict=True):
        # The server names only one fault.
        complaints = [f"{name} {complaint['message']}." for name, complaint in check["complaints"].items()]
        assert verdict in (complaints or [check["values"]]), fields
    assert sum(isinstance(verdict, dict) for verdict in verdicts) > 30
    assert len({verdict for verdict in verdicts if isinstance(verdict, str)}) > 12
