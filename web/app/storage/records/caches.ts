// The records that are copies of what the server has.
import type { Area, MapReport, Project, ProjectForms, ReportFeature } from "../../../shared/api-types";
import type { Position } from "../../../shared/position";

/** The position that a feed is sorted around. */
export interface FeedPosition extends Position {
  /** True if the reader chose it, false if it is the phone's position. */
  isChosen?: boolean;
}

/** One version of a project's forms. */
export interface StoredForms extends ProjectForms {
  projectID: string;
}

export interface CachedAreas {
  project: string;
  areas: Area[];
  /** False if the project has more areas than the phone caches. */
  isComplete: boolean;
}

/** The posts that were last loaded in a project's feed. */
export interface CachedFeed {
  project: Project;
  posts: ReportFeature[];
  spot?: FeedPosition;
  at: number;
}

/** The reports in one cell of a project's map. */
export interface MapTile {
  project: string;
  column: number;
  row: number;
  /** The position in the change feed up to which `reports` is current. */
  cursor: string;
  reports: MapReport[];
}

/** Where a project's map was last centred. */
export interface MapCentre {
  project: string;
  position: Position;
  /** True if neither the user nor the phone's position put it there. */
  isAutomatic?: boolean;
}
