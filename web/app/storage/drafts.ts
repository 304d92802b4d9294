import { randomUUID } from "../../shared/uuid";
import { isStill } from "./attachments";
import { type Stores, write } from "./database";
import type { Destination, LocalPhoto, LocalReport } from "./records/reports";
import { settled } from "./requests";

export const batchID = (report: LocalReport): string => report.batch ?? report.id;

/** The drafts that are filled in together with this one, oldest first. For any other state, just the report itself. */
export function batchOf(report: LocalReport, all: LocalReport[]): LocalReport[] {
  if (report.state !== "draft") return [report];
  const isMember = (other: LocalReport): boolean =>
    other.state === "draft" && other.task === report.task && batchID(other) === batchID(report);
  return all.filter(isMember).sort((a, b) => a.createdAt - b.createdAt);
}

/** The draft that last got a photo. */
export function lastAddedTo(drafts: LocalReport[]): LocalReport | undefined {
  const lastAdded = ({ photos }: LocalReport): number => Math.max(...photos.map(({ addedAt }) => addedAt));
  return [...drafts].sort((a, b) => lastAdded(b) - lastAdded(a))[0];
}

const draftsOf = (userID: string, { reports }: Stores): Promise<LocalReport[]> =>
  settled(reports.index("byUser").getAll([userID, "draft"]));

/** Changes every remaining draft of this draft's batch, in one transaction. */
export function changeDrafts(draft: LocalReport, change: (draft: LocalReport) => void): Promise<void> {
  return write(async (stores) => {
    for (const member of batchOf({ ...draft, state: "draft" }, await draftsOf(draft.userID, stores))) {
      change(member);
      stores.reports.put(member);
    }
  });
}

/**
 * Adds a photo or a video to the user's newest draft that `fits`. If that is full or there is none, it starts a new
 * draft. `keepBytes` runs in the same transaction, unless the same file has been picked before.
 */
export function addToDraft(
  photo: LocalPhoto,
  { userID, project, task, after, filing, capacity }: Destination,
  fits: (draft: LocalReport) => boolean,
  keepBytes: (stores: Stores) => void,
): Promise<void> {
  const { fields = {}, ...filed } = filing ?? {};
  return write(async (stores) => {
    const drafts = (await draftsOf(userID, stores)).sort((a, b) => b.createdAt - a.createdAt);
    const latest = drafts.find((report) => report.project === project && report.task === task && fits(report));
    const others = latest ? batchOf(latest, drafts).flatMap(({ photos }) => photos) : [];
    if (photo.method === "picked" && others.some(({ sha256 }) => sha256 === photo.sha256)) return;

    const draft: LocalReport =
      latest && latest.photos.length < capacity
        ? latest
        : {
            id: randomUUID(),
            userID,
            project,
            ...(task && { task }),
            ...(after && { after }),
            ...filed,
            createdAt: Date.now(),
            state: "draft",
            photos: [],
            text: latest?.text ?? { title: "", description: "", fields },
            ...(latest && {
              batch: batchID(latest),
              position: latest.position,
              omitsPosition: latest.omitsPosition,
              wasOpened: latest.wasOpened,
            }),
          };
    keepBytes(stores);
    const wasOpened = draft.wasOpened || photo.method === "picked";
    // Videos come last, as they will on the server, so that the report's position is that of its first photo.
    const photos = [...draft.photos, photo].sort((a, b) => Number(isStill(b)) - Number(isStill(a)));
    stores.reports.put({ ...draft, wasOpened, photos });
  });
}
