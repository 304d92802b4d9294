// Loads core.wasm, whose functions take and return only numbers. The Swift module `TrigpointBridge` documents them.
import { instantiate } from "./instantiate";

type Procedure =
  | "sample_counts"
  | "gate_open"
  | "gate_add"
  | "gate_unavailable"
  | "gate_read"
  | "gate_press"
  | "attitude"
  | "upright_add"
  | "spot_open"
  | "position_open"
  | "position_of_photo"
  | "jobs_open"
  | "jobs_add"
  | "jobs_read"
  | "mark_sheet"
  | "mark_line"
  | "mark_label";
type Query =
  | "result"
  | "gate_countdown"
  | "distance"
  | "spot_distance"
  | "true_heading"
  | "upright_turns"
  | "jobs_reach";
type Exports = Record<Procedure, (...values: number[]) => void> & Record<Query, (...values: number[]) => number>;

export let core: Exports;

export async function loadCore(): Promise<void> {
  core ??= await instantiate<Exports>("core");
}

/** The results of the last call, up to the first NaN. */
export function results(): number[] {
  const found: number[] = [];
  while (!Number.isNaN(core.result(found.length))) found.push(core.result(found.length));
  return found;
}
