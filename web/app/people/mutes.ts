// The people whom the user has muted. The server filters what it sends; this hides what the app has loaded already.
import type { Person, PersonPage } from "../../shared/api-types";
import { call } from "../account/server";
import { dropCachedPostsBy } from "../feed/feed-cache";
import { readerToken } from "../feed/posts";
import { Observable } from "../observable";
import { stored } from "../state";
import { useObserved } from "../ui/hooks";

const known = new Observable<{ userID?: string; people: Person[] }>({ people: [] });

/** Counts the user's changes, after each of which lists must be loaded again. */
export const muteRevision = new Observable(0);

/** Those that the app knows of. It knows all of them after `loadMutes`. */
export function useMuted(): Person[] {
  const [{ userID, people }, { account }] = [useObserved(known), useObserved(stored)];
  return userID === account?.user.id ? people : [];
}

export function useIsMuted(): (person: Person | null | undefined) => boolean {
  const muted = useMuted();
  return (person) => muted.some(({ id }) => id === person?.id);
}

export async function loadMutes(): Promise<Person[]> {
  const [token, userID] = [readerToken(), stored.get().account?.user.id];
  const people = token ? (await call<PersonPage>(token, "GET", "/account/mutes")).items : [];
  known.set({ userID, people });
  return people;
}

export async function setMuted(person: Person, isMuted: boolean): Promise<void> {
  await call(readerToken(), isMuted ? "PUT" : "DELETE", `/account/mutes/${encodeURIComponent(person.name)}`);
  const others = known.get().people.filter(({ id }) => id !== person.id);
  known.set({ ...known.get(), people: isMuted ? [...others, person] : others });
  if (isMuted) await dropCachedPostsBy(person.id);
  muteRevision.set(muteRevision.get() + 1);
}
