import { RequestError } from "../../shared/api";
import { call, noteExpiry } from "../account/server";
import { changeSetting, readAll } from "../storage/database";
import type { Account, Sighting } from "../storage/records";

const keyOf = (userID: string, report: string): `sighting:${string}` => `sighting:${userID}:${report}`;

export const sightingsOf = (userID: string): Promise<Sighting[]> => readAll(keyOf(userID, ""));

/** It waits in the outbox, like a report. */
export const noteSighting = (report: string, project: string, { user }: Account): Promise<void> =>
  changeSetting(keyOf(user.id, report), () => ({ userID: user.id, project, report, at: Date.now() }));

/** Resolves to whether any is left to try. One whose report has been closed meanwhile is dropped. */
export async function sendSightings({ token, user }: Account): Promise<boolean> {
  let isAnyLeft = false;
  for (const sighting of (await sightingsOf(user.id)).filter(({ isSent }) => !isSent)) {
    const key = keyOf(user.id, sighting.report);
    try {
      await call(token, "PUT", `/projects/${sighting.project}/reports/${sighting.report}/sighting`);
      await changeSetting(key, () => ({ ...sighting, isSent: true }));
    } catch (error) {
      if (await noteExpiry(error, token)) return false;
      if (!(error instanceof RequestError) || error.isTransient) isAnyLeft = true;
      else await changeSetting(key, () => undefined);
    }
  }
  return isAnyLeft;
}
