// Exchanges an entrant's name and contact with the server.
import { RequestError } from "../../shared/api";
import type { Entrant, Project } from "../../shared/api-types";
import { call } from "../account/server";
import type { Account } from "../storage/records/account";
import { noteConsent } from "./consents";

const noteEntered = ({ user }: Account, project: Project): Promise<void> =>
  noteConsent(user.id, project, { isEntrant: true, entrant: undefined });

/** Fetches them. If they were given elsewhere, this phone will not ask for them. */
export async function fetchEntrant(account: Account, project: Project): Promise<Entrant> {
  const entrant = await call<Entrant>(account.token, "GET", `/projects/${project.slug}/entrant`);
  if (entrant.real_name) await noteEntered(account, project);
  return entrant;
}

export async function sendEntrant(entrant: Entrant, account: Account, project: Project): Promise<void> {
  await call(account.token, "PUT", `/projects/${project.slug}/entrant`, entrant);
  await noteEntered(account, project);
}

/** Resolves to whether they arrived within a moment. It throws only if the server finds fault with them. */
export function trySendingEntrant(entrant: Entrant, account: Account, project: Project): Promise<boolean> {
  const sending = sendEntrant(entrant, account, project).then(
    () => true,
    (error: unknown) => {
      if (error instanceof RequestError && error.status === 422) throw error;
      return false;
    },
  );
  return Promise.race([sending, new Promise<boolean>((resolve) => setTimeout(resolve, 3000, false))]);
}
