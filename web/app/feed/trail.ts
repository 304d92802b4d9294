import type { Project } from "../../shared/api-types";
import { Observable } from "../observable";
import { readerToken } from "./posts";

export interface Subject {
  kind: "post" | "place" | "person" | "join";
  project: Project;
  /** A person's is their name. */
  id: string;
}

/** The sheets that lie over the feed, the topmost last. */
export const trail = new Observable<Subject[]>([]);

export const visit = (kind: Subject["kind"], project: Project, id = ""): void =>
  trail.set([...trail.get(), { kind, project, id }]);

/** Whether the reader has an account to act with. If not, they are asked to join. */
export function canAct(project: Project): boolean {
  if (!readerToken()) visit("join", project);
  return readerToken() !== undefined;
}
