import type { Photo, Project, ReportFeature } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { call } from "../account/server";
import { Observable } from "../observable";
import { stored } from "../state";
import { useObserved } from "../ui/hooks";

/** Reading needs no account, so a sign-in that has ended is left out. */
export function readerToken(): string | undefined {
  const { account } = stored.get();
  return account?.isExpired ? undefined : account?.token;
}

export const callIn = <Reply>(project: Project, method: string, path: string, body?: object): Promise<Reply> =>
  call(readerToken(), method, `/projects/${project.slug}${path}`, body);

/** The URL of the picture that a feed shows for a photo. */
export const cardURL = (photo: Photo): string => photo.card_url ?? photo.preview_url;

export const near = (position: Position | undefined): string =>
  position ? `latitude=${position.latitude.toFixed(4)}&longitude=${position.longitude.toFixed(4)}` : "";

export const pageOf = (project: Project, post?: string): string =>
  `${location.origin}/projects/${project.slug}/${post ? `reports/${post}` : "gallery"}`;

/** What has become of posts since their list was loaded, so that a card and a sheet agree. Null is one that has gone. */
export const amendments = new Observable<Record<string, Partial<ReportFeature["properties"]> | null>>({});

export function amend(id: string, change: Partial<ReportFeature["properties"]> | null): void {
  amendments.set({ ...amendments.get(), [id]: change && { ...amendments.get()[id], ...change } });
}

export function useAmended(posts: ReportFeature[]): ReportFeature[] {
  const changes = useObserved(amendments);
  return posts
    .filter(({ id }) => changes[id] !== null)
    .map((post) => ({ ...post, properties: { ...post.properties, ...changes[post.id] } }));
}
