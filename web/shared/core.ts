// The small WebAssembly module, whose functions take and give only numbers. Sources/TrigpointBridge describes them.
import { instantiate } from "./instantiate";

type Procedure =
  | "sample_counts"
  | "gate_open"
  | "gate_add"
  | "gate_unavailable"
  | "gate_read"
  | "gate_press"
  | "attitude"
  | "spot_open"
  | "position_open"
  | "position_of_photo"
  | "mark_sheet"
  | "mark_line"
  | "mark_label";
type Query = "result" | "gate_countdown" | "distance" | "spot_distance";
type Exports = Record<Procedure, (...values: number[]) => void> & Record<Query, (...values: number[]) => number>;

export let core: Exports;

export async function loadCore(): Promise<void> {
  core ??= await instantiate<Exports>("core");
}

/** Those of the last call, up to the first that is missing. */
export function results(): number[] {
  const found: number[] = [];
  while (!Number.isNaN(core.result(found.length))) found.push(core.result(found.length));
  return found;
}
