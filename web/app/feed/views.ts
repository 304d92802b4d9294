import type { Project } from "../../shared/api-types";
import { limit } from "../limits";
import { callProject } from "./posts";

const counted = new Set<string>();
const waiting = new Map<string, string[]>();

/** Counts a view of a post. Views are sent in batches, and are dropped if that fails. */
export function countView(project: Project, post: string): void {
  if (counted.has(post)) return;
  counted.add(post);
  if (waiting.get(project.slug)?.push(post)) return;
  waiting.set(project.slug, [post]);
  setTimeout(() => {
    const reports = waiting.get(project.slug)?.slice(0, limit("maxViews"));
    waiting.delete(project.slug);
    callProject(project, "POST", "/views", { reports }).catch(() => undefined);
  }, 2000);
}
