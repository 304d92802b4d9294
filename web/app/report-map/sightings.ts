import { RequestError } from "../../shared/api";
import { call, markIfExpired } from "../account/server";
import { putRecord, readAll, write } from "../storage/database";
import type { Account } from "../storage/records/account";
import type { Sighting } from "../storage/records/reports";
import { startingWith } from "../storage/requests";

export const sightingsOf = (userID: string): Promise<Sighting[]> => readAll("sightings", startingWith(userID));

/** Queues a confirmation that what a report shows is still there. */
export const queueSighting = (report: string, project: string, { user }: Account): Promise<void> =>
  putRecord("sightings", { userID: user.id, project, report, at: Date.now() });

/** Sends the queued sightings, and drops refused ones. Resolves to whether any needs a retry. */
export async function sendSightings({ token, user }: Account): Promise<boolean> {
  let hasPending = false;
  for (const sighting of (await sightingsOf(user.id)).filter(({ isSent }) => !isSent)) {
    try {
      await call(token, "PUT", `/projects/${sighting.project}/reports/${sighting.report}/sighting`);
      await putRecord("sightings", { ...sighting, isSent: true });
    } catch (error) {
      if (await markIfExpired(error, token)) return false;
      if (!(error instanceof RequestError) || error.isTransient) hasPending = true;
      else await write(async ({ sightings }) => sightings.delete([user.id, sighting.report]));
    }
  }
  return hasPending;
}
