import type { SiteJob } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { distance } from "../core";
import { callRule } from "../wasm/rules";
import { type NearJob, proposalMetres } from "./proposal";

const positionAt = ([longitude = 0, latitude = 0]: number[]): Position => ({ latitude, longitude });

/** For each job with an outline, how far that reaches from the job's point. */
const reaches = new WeakMap<SiteJob, number>();

/** The jobs by distance, and otherwise in their order. Outlines count only if `hasRules`, since Core measures them. */
export function nearestFirst(jobs: SiteJob[], here: Position | undefined, hasRules: boolean): NearJob[] {
  const measured = jobs.map((job) => {
    const point =
      job.position?.coordinates ?? job.outline?.coordinates[0]?.[0]?.[0] ?? job.latest?.position?.coordinates;
    if (!here || !point) return { job, metres: Number.POSITIVE_INFINITY, toPoint: Number.POSITIVE_INFINITY };
    const toPoint = distance(here, positionAt(point));
    // Measuring outlines is slow, so one that is too far to be proposed counts from its point.
    const isClose = hasRules && job.outline && toPoint - reachOf(job, positionAt(point)) <= proposalMetres();
    return { job, metres: isClose ? toOutline(job, here) : toPoint, toPoint };
  });
  // Two infinite distances give NaN, which keeps the order too.
  return measured.sort((a, b) => a.metres - b.metres || a.toPoint - b.toPoint || 0);
}

function reachOf(job: SiteJob, point: Position): number {
  const corners = (): number[][] => job.outline?.coordinates.flat(2) ?? [];
  const reach = reaches.get(job) ?? Math.max(...corners().map((corner) => distance(point, positionAt(corner))));
  reaches.set(job, reach);
  return reach;
}

function toOutline({ outline }: SiteJob, { latitude, longitude }: Position): number {
  const request = { latitude, longitude, polygons: outline?.coordinates };
  return callRule<{ distance: number } | null>("target_way", request)?.distance ?? 0;
}
