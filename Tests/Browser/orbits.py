"""Generates two-line element sets (TLEs) with the orbits of GPS, Galileo, GLONASS and BeiDou."""

import random
from datetime import UTC, datetime, timedelta

SYSTEMS = [("GPS", 55, 2.00562), ("GSAT0", 56, 1.70475), ("COSMOS", 64.8, 2.13103), ("BEIDOU", 55, 1.86231)]


def element_sets(age=timedelta(days=2)):
    rng, epoch, lines = random.Random(1), datetime.now(UTC) - age, []
    for number in range(1, 97):
        name, inclination, revolutions = SYSTEMS[number % 4]
        node, perigee, anomaly = (rng.uniform(0, 360) for _ in range(3))
        day = f"{epoch:%y%j}.{epoch.hour * 100 // 24:02}000000"
        first = f"1 {number:05}U 26001A   {day}  .00000000  00000+0  00000+0 0  999"
        second = f"2 {number:05} {inclination:8.4f} {node:8.4f} {rng.randrange(200_000):07} {perigee:8.4f}"
        second += f" {anomaly:8.4f} {revolutions:11.8f}    1"
        lines += [
            f"{name}{number}",
            *(line + str(sum(int(c) for c in line if c.isdigit()) % 10) for line in (first, second)),
        ]
    return "\n".join(lines) + "\n"
