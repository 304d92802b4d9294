import type { Photo, Project, ReportFeature } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { call } from "../account/server";
import { Observable } from "../observable";
import { stored } from "../state";
import { useObserved } from "../ui/hooks";

/** The token for reading, or undefined if the sign-in has expired. Public feeds can be read without one. */
export function readerToken(): string | undefined {
  const { account } = stored.get();
  return account?.isExpired ? undefined : account?.token;
}

export const callProject = <Reply>(
  project: Pick<Project, "slug">,
  method: string,
  path: string,
  body?: object,
): Promise<Reply> => call(readerToken(), method, `/projects/${project.slug}${path}`, body);

/** The URL of the picture that a feed shows for a photo. */
export const cardURL = (photo: Photo): string => photo.card_url ?? photo.preview_url;

export const positionQuery = (position: Position | undefined): string =>
  position ? `latitude=${position.latitude.toFixed(4)}&longitude=${position.longitude.toFixed(4)}` : "";

export const pageOf = (project: Project, post?: string): string =>
  `${location.origin}/projects/${project.slug}/${post ? `reports/${post}` : "gallery"}`;

/** Changes to posts since their list was loaded, so that cards and sheets agree. Null marks a deleted post. */
export const postPatches = new Observable<Record<string, Partial<ReportFeature["properties"]> | null>>({});

export function patchPost(id: string, change: Partial<ReportFeature["properties"]> | null): void {
  postPatches.set({ ...postPatches.get(), [id]: change && { ...postPatches.get()[id], ...change } });
}

export function usePatchedPosts(posts: ReportFeature[]): ReportFeature[] {
  const changes = useObserved(postPatches);
  return posts
    .filter(({ id }) => changes[id] !== null)
    .map((post) => ({ ...post, properties: { ...post.properties, ...changes[post.id] } }));
}
