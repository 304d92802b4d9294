import type { Retouch } from "../../shared/region-editor";
import { call } from "../account/server";
import { Observable } from "../observable";
import { stored } from "../state";
import type { Position, Project } from "../storage/records";
import { useObserved } from "../ui/hooks";

export interface Reactions {
  up_votes: number;
  down_votes: number;
  comment_count: number;
  view_count: number;
  own_vote: number;
}

export interface PostPhoto {
  id: string;
  width: number;
  height: number;
  card_url: string;
  thumbnail_url: string;
  preview_url: string;
  public_copy?: { retouch: Retouch; width: number; height: number; thumbnail_url: string };
}

/** A report, as the server sent it. */
export interface Post {
  id: string;
  properties: {
    title: string;
    description: string;
    author: { id: string; name: string } | null;
    photos: PostPhoto[];
    created_at: string;
    town: { name: string } | null;
    distance_m?: number | null;
    place?: { id: string; name: string };
    licence?: string;
    withheld?: string;
    locked?: boolean;
    awaits_release?: boolean;
    task?: object | null;
    reactions?: Reactions;
    album?: { report_id: string; title: string; card_url: string }[];
  };
}

export interface Collection<Item> {
  features: Item[];
  next_cursor: string | null;
}

/** Where a feed is read. */
export interface Spot extends Position {
  /** By the reader, and not by the phone. */
  isChosen?: boolean;
}

/** Reading needs no account, so a sign-in that has ended is left out. */
export function readerToken(): string | undefined {
  const { account } = stored.get();
  return account?.isExpired ? undefined : account?.token;
}

export const callIn = <Reply>(project: Project, method: string, path: string, body?: object): Promise<Reply> =>
  call(readerToken(), method, `/projects/${project.slug}${path}`, body);

export const near = (position: Position | undefined): string =>
  position ? `latitude=${position.latitude.toFixed(4)}&longitude=${position.longitude.toFixed(4)}` : "";

export const pageOf = (project: Project, post?: string): string =>
  `${location.origin}/projects/${project.slug}/${post ? `reports/${post}` : "gallery"}`;

/** What has become of posts since their list was loaded, so that a card and a sheet agree. Null is one that has gone. */
export const amendments = new Observable<Record<string, Partial<Post["properties"]> | null>>({});

export function amend(id: string, change: Partial<Post["properties"]> | null): void {
  amendments.set({ ...amendments.get(), [id]: change && { ...amendments.get()[id], ...change } });
}

export function useAmended(posts: Post[]): Post[] {
  const changes = useObserved(amendments);
  return posts
    .filter(({ id }) => changes[id] !== null)
    .map((post) => ({ ...post, properties: { ...post.properties, ...changes[post.id] } }));
}
