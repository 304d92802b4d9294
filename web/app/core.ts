// Typed wrappers of the functions in core.wasm, which holds all the rules.
import type { Box } from "../map/view";
import type { CaptureRules, Project } from "../shared/api-types";
import { core, results } from "../shared/core";
import type { Position } from "../shared/position";
import type { LocalPhoto, LocalReport } from "./storage/records/reports";

const waits = [undefined, "position", "accuracy", "stillness", "samples"] as const;
export type Wait = NonNullable<(typeof waits)[number]>;

export type Fix = Position & { accuracy: number; altitude?: number; time: number };

export interface Reading {
  /** What the shutter is waiting for, or undefined if a photo may be taken. */
  wait?: Wait;
  isFallback: boolean;
  isStill: boolean;
  samples?: { count: number; wanted: number };
  fix?: Fix;
  /** The age of `fix` in seconds or, without one, of the last fix that there was. */
  age?: number;
  /** True if there has been a fix, and none is fresh. */
  isStale?: boolean;
  centroid?: Position;
}

export interface Attitude {
  azimuth?: number;
  tilt?: number;
  /** How the phone is held, in quarter turns counter-clockwise from portrait. */
  hold?: number;
}

const now = (): number => performance.now() / 1000;
const orNaN = (value: number | boolean | null | undefined): number => Number(value ?? Number.NaN);
const optional = (index: number): number | undefined =>
  Number.isNaN(core.result(index)) ? undefined : core.result(index);

function positionAt(index: number): Position | undefined {
  return optional(index) === undefined
    ? undefined
    : { latitude: core.result(index), longitude: core.result(index + 1) };
}

export const gate = {
  open(rules: CaptureRules, ownSampleCount: number | undefined): void {
    const values = [rules.accuracy_m, rules.is_strict, rules.requires_stillness, rules.sample_count, ownSampleCount];
    core.gate_open(...values.map(orNaN), now());
  },

  add({ latitude, longitude, accuracy, altitude, time }: Fix): void {
    core.gate_add(latitude, longitude, accuracy, orNaN(altitude), time, Date.now(), now());
  },

  markUnavailable: (): void => core.gate_unavailable(),
  press: (): void => core.gate_press(now()),

  read(): Reading {
    core.gate_read(now());
    const [wanted, position] = [optional(4), positionAt(5)];
    return {
      wait: waits[core.result(0)],
      isFallback: core.result(1) === 1,
      isStill: core.result(2) === 1,
      samples: wanted === undefined ? undefined : { count: core.result(3), wanted },
      fix: position && { ...position, accuracy: core.result(7), altitude: optional(8), time: core.result(9) },
      centroid: positionAt(10),
      age: optional(12),
      isStale: core.result(13) === 1,
    };
  },

  /** The seconds left, 0 when the photo may be taken, or the condition that is no longer met. */
  countdown(): number | Wait {
    const left = core.gate_countdown(now());
    return waits[-left] ?? left;
  },
};

export function sampleCounts(rules: CaptureRules): { least: number; usual: number; most: number } {
  core.sample_counts(orNaN(rules.sample_count));
  return { least: core.result(0), usual: core.result(1), most: core.result(2) };
}

export function attitudeOf(event: DeviceOrientationEvent): Attitude {
  const { absolute, alpha, beta, gamma, webkitCompassHeading, webkitCompassAccuracy } = event;
  core.attitude(...[absolute ? alpha : null, beta, gamma, webkitCompassHeading, webkitCompassAccuracy].map(orNaN));
  return { azimuth: optional(0), tilt: optional(1), hold: optional(2) };
}

/** How the screen and the phone were turned at the shutter, in quarter turns counter-clockwise from portrait. */
export interface Pose {
  screen: number;
  hold?: number;
  facesUser: boolean;
}

/** The brightness of a picture's central square, row by row. */
export interface Sketch {
  brightness: number[];
  isLandscape: boolean;
}

/** The quarter turns clockwise that make a still upright or, without sketches, a frame of the live view. */
export function uprightTurns({ screen, hold, facesUser }: Pose, still?: Sketch, frame?: Sketch): number {
  for (const [index, value] of still?.brightness.entries() ?? [])
    core.upright_add(value, orNaN(frame?.brightness[index]));
  return core.upright_turns(...[screen, hold, facesUser, still?.isLandscape, frame?.isLandscape].map(orNaN));
}

/** Turns a compass's direction into one from true north. Without a position it stays as it is. */
export function trueHeading(magnetic: number, position: Position | undefined, time = Date.now()): number {
  return core.true_heading(magnetic, orNaN(position?.latitude), orNaN(position?.longitude), time);
}

/** The direction from true north in which a photo was taken, as a list with one entry or none. */
export function headingsOf({ heading, method, position, addedAt }: LocalPhoto): number[] {
  if (heading === undefined) return [];
  return [method === "taken" ? trueHeading(heading, position, addedAt) : heading];
}

export function distance(from: Position, to: Position): number {
  return core.distance(from.latitude, from.longitude, to.latitude, to.longitude);
}

/** The position that the server has for a report, or will give it. */
export function positionOf(report: LocalReport): Position | undefined {
  if (report.confirmedPosition) return report.confirmedPosition;
  if (report.omitsPosition) return undefined;
  const candidates = [report.position, ...report.photos.map(({ position }) => position)];
  const [given, ...photos] = candidates.map((position, index) => position && index);
  core.position_open(orNaN(given));
  for (const photo of photos) core.position_of_photo(orNaN(photo));
  return candidates[core.result(0)];
}

/** Sets the centre for `nearbyDistance`, and returns the box in which another report may show the same thing. */
export function beginNearbySearch({ latitude, longitude }: Position, { settings }: Project): Box {
  core.spot_open(latitude, longitude, orNaN(settings.community?.rounding_m));
  const [west = 0, south = 0, east = 0, north = 0] = results();
  return [west, south, east < west ? east + 360 : east, north];
}

/** The distance from the centre of the search, or NaN if it is too far. */
export const nearbyDistance = ({ latitude, longitude }: Position): number => core.spot_distance(latitude, longitude);
