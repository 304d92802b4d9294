"""The same calls go to Core as a native library and as WebAssembly."""

import ctypes
import math
import random

import pytest
from harness import ROOT

NAN = math.nan
RETURNING = {"result", "gate_countdown", "distance"}


def walk(rng):
    """One opening of the shutter gate, anywhere on Earth, with fixes that are rough, late, repeated or absurd."""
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
            const imports = { wasi_snapshot_preview1: { fd_close() {}, fd_seek() {}, fd_write() {}, random_get() {} } };
            const { instance } = await WebAssembly.instantiateStreaming(fetch('/app/core.wasm'), imports);
            return calls.map(([name, values]) => instance.exports[name](...values)).filter(r => r !== undefined);
        }""",
        [list(call) for call in calls],
    )
    assert webassembly == pytest.approx(native, rel=1e-12, abs=1e-12, nan_ok=True)
    assert len({value for value in native if not math.isnan(value)}) > 2000
