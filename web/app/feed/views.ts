import type { Project } from "../../shared/api-types";
import { limit } from "../limits";
import { callIn } from "./posts";

const counted = new Set<string>();
const waiting = new Map<string, string[]>();

/** Views go in batches. One that cannot be sent is not worth keeping. */
export function countView(project: Project, post: string): void {
  if (counted.has(post)) return;
  counted.add(post);
  if (waiting.get(project.slug)?.push(post)) return;
  waiting.set(project.slug, [post]);
  setTimeout(() => {
    const reports = waiting.get(project.slug)?.slice(0, limit("maxViews"));
    waiting.delete(project.slug);
    callIn(project, "POST", "/views", { reports }).catch(() => undefined);
  }, 2000);
}
