import { RequestError } from "../../shared/api";
import { call, noteExpiry } from "../account/server";
import { putRecord, readAll, write } from "../storage/database";
import type { Account, Sighting } from "../storage/records";
import { startingWith } from "../storage/requests";

export const sightingsOf = (userID: string): Promise<Sighting[]> => readAll("sightings", startingWith(userID));

/** It waits in the outbox, like a report. */
export const noteSighting = (report: string, project: string, { user }: Account): Promise<void> =>
  putRecord("sightings", { userID: user.id, project, report, at: Date.now() });

/** Resolves to whether any is left to try. One whose report has been closed meanwhile is dropped. */
export async function sendSightings({ token, user }: Account): Promise<boolean> {
  let isAnyLeft = false;
  for (const sighting of (await sightingsOf(user.id)).filter(({ isSent }) => !isSent)) {
    try {
      await call(token, "PUT", `/projects/${sighting.project}/reports/${sighting.report}/sighting`);
      await putRecord("sightings", { ...sighting, isSent: true });
    } catch (error) {
      if (await noteExpiry(error, token)) return false;
      if (!(error instanceof RequestError) || error.isTransient) isAnyLeft = true;
      else await write(async ({ sightings }) => sightings.delete([user.id, sighting.report]));
    }
  }
  return isAnyLeft;
}
