import { useEffect, useState } from "react";
import * as format from "../format";
import { reading } from "../sensors/position";
import { readSetting } from "../storage/database";
import { text } from "../text";
import { callRule } from "../wasm/rules";
import { receiver } from "./receiver";

interface Satellite {
  name: string;
  constellation: string | null;
  azimuth: number;
  elevation: number;
  is_heard: boolean;
}

/** The constellations. Each has its own shape, so that they can be told apart without colour. */
const constellations: [key: string, name: string, shape: string][] = [
  ["gps", "GPS", "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"],
  ["galileo", "Galileo", "M0-5.2 5.2 0 0 5.2-5.2 0z"],
  ["glonass", "GLONASS", "M-3.6-3.6h7.2v7.2h-7.2z"],
  ["beidou", "BeiDou", "M0-5 4.8 3.6h-9.6z"],
];
const words = text.sky;

/** A sky plot of the satellites: north is up, east is right, and the rim is the horizon. */
export function SkyMap(): JSX.Element {
  const [sky, setSky] = useState<{ satellites: Satellite[]; age: number | null } | null>();
  const [only, setOnly] = useState<string>();
  useEffect(() => {
    let elements: string | undefined;
    const update = (): void => {
      const { fix } = reading.get();
      const { latitude, longitude } = fix ?? {};
      const is_connected = receiver.get().heard !== undefined;
      setSky(callRule("sky", { latitude, longitude, time: new Date().toISOString(), is_connected, elements }));
      elements = undefined;
    };
    void readSetting("orbits").then((orbits) => {
      elements = orbits?.elements ?? "";
      update();
    });
    const timer = setInterval(update, 2000);
    return () => clearInterval(timer);
  }, []);

  const satellites = sky?.satellites ?? [];
  const shown = satellites.filter(({ constellation }) => !only || constellation === only);
  const isAnyHeard = satellites.some(({ is_heard }) => is_heard);
  return (
    <section className="panel sky" aria-label={words.title}>
      <h2>{words.title}</h2>
      <svg viewBox="-104 -104 208 208" role="img" aria-label={words.plot({ count: shown.length })}>
        {[90, 60, 30].map((radius) => (
          <circle key={radius} r={radius} />
        ))}
        <path className="axes" d="M-90 0H90M0-90V90" />
        {[0, 2, 4, 6].map((point) => (
          <text key={point} {...spot(point * 45, -8)}>
            {text.map.compassLetters[point / 2]}
          </text>
        ))}
        {shown.map(({ name, constellation, azimuth, elevation, is_heard }) => {
          const { x, y } = spot(azimuth, elevation);
          const shape = constellations.find(([key]) => key === constellation)?.[2];
          return (
            <path
              key={`${name} ${azimuth}`}
              data-system={constellation}
              data-heard={is_heard}
              transform={`translate(${x} ${y})`}
              d={shape}
            >
              <title>{name}</title>
            </path>
          );
        })}
      </svg>
      <ul>
        {constellations.map(([key, name, shape]) => {
          const own = satellites.filter(({ constellation }) => constellation === key);
          return (
            <li key={key}>
              <button type="button" aria-pressed={only === key} onClick={() => setOnly(only === key ? undefined : key)}>
                <svg viewBox="-7 -7 14 14" aria-hidden="true">
                  <path data-system={key} d={shape} />
                </svg>
                {name}{" "}
                <small>
                  {isAnyHeard
                    ? words.heard({ heard: own.filter(({ is_heard }) => is_heard).length, above: own.length })
                    : format.count(own.length)}
                </small>
              </button>
            </li>
          );
        })}
      </ul>
      {satellites.length > 0 && <small>{only ? words.showAll : words.showOne}</small>}
      {sky !== undefined && (
        <small>
          {sky ? (sky.age === null ? words.noElements : ageOfOrbits(sky.age)) : text.place.noFix}{" "}
          {isAnyHeard ? words.filled : sky?.age !== null && words.expectedOnly}
        </small>
      )}
    </section>
  );
}

function spot(azimuth: number, elevation: number): { x: number; y: number } {
  const [angle, radius] = [(azimuth * Math.PI) / 180, 90 - elevation];
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

function ageOfOrbits(days: number): string {
  const count = Math.max(Math.floor(days), 0);
  return count > 7 ? words.staleAge({ count }) : words.age({ count });
}
