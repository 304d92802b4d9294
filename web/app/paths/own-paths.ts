// The user's paths from this phone and from the server, which also has those that they sent from elsewhere.
import type { RecordedPoint, WalkedPath, WalkedPathPage } from "../../shared/api-types";
import { call } from "../account/server";
import { distance } from "../core";
import { isOnline } from "../outbox/schedule";
import { hasFeature, stored } from "../state";
import { readPoints } from "../storage/paths";
import type { LocalPath } from "../storage/records/fieldwork";
import { useLoaded, useObserved } from "../ui/hooks";

export interface OwnPath extends LocalPath {
  /** True if only the server has it. */
  isRemote?: boolean;
}

/** The paths, newest first. With no network, those on this phone. */
export function useOwnPaths(): OwnPath[] {
  const { account, project, paths } = useObserved(stored);
  const canAsk = useObserved(isOnline) && account && !account.isExpired && project && hasFeature(project, "paths");
  const load = async (): Promise<OwnPath[]> => {
    if (!canAsk) return [];
    const { items } = await call<WalkedPathPage>(account.token, "GET", `/projects/${project.slug}/paths?limit=1000`);
    return items.filter(({ author }) => author.id === account.user.id).map((path) => ownPath(path, project.slug));
  };
  const { value: sent = [] } = useLoaded(load, canAsk && project.slug);
  const elsewhere = sent.filter(({ id }) => !paths.some((path) => path.id === id));
  return [...paths, ...elsewhere].sort((a, b) => b.createdAt - a.createdAt);
}

export async function pointsOf({ id, project, isRemote }: OwnPath): Promise<RecordedPoint[]> {
  if (!isRemote) return readPoints(id);
  return (await call<WalkedPath>(stored.get().account?.token, "GET", `/projects/${project}/paths/${id}`)).points ?? [];
}

export function closingLength(points: RecordedPoint[]): number | undefined {
  const [first, last] = [points[0], points[points.length - 1]];
  return first && last && distance(first, last);
}

const ownPath = (path: WalkedPath, project: string): OwnPath => ({
  id: path.id,
  userID: path.author.id,
  project,
  name: path.name,
  createdAt: Date.parse(path.started_at),
  state: "sent",
  task: path.task?.id,
  shape: { length: path.length_m, area: path.area_m2 ?? undefined, flaw: path.flaw ?? undefined },
  isRemote: true,
});
