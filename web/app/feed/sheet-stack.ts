import type { Project, ReportFeature } from "../../shared/api-types";
import { Observable } from "../observable";
import { readerToken } from "./posts";

export interface SheetEntry {
  kind: "post" | "place" | "person" | "join" | "position";
  project: Project;
  /** The id of the post or place, or the name of the person. */
  id: string;
  /** The post whose position is shown. It is passed whole, so that this needs no network. */
  post?: ReportFeature;
  /** What the reader was about to do when they were asked to join. */
  onJoined?(): void;
}

/** The sheets that are open over the feed, the topmost last. */
export const sheetStack = new Observable<SheetEntry[]>([]);

export const openSheet = (kind: SheetEntry["kind"], project: Project, id = "", post?: ReportFeature): void =>
  sheetStack.set([...sheetStack.get(), { kind, project, id, post }]);

/** Returns whether the reader is signed in, and opens the Join sheet if not. */
export function requireAccount(project: Project, onJoined?: () => void): boolean {
  if (!readerToken()) sheetStack.set([...sheetStack.get(), { kind: "join", project, id: "", onJoined }]);
  return readerToken() !== undefined;
}
