import { allReports, changeReport, isUnsearched, readBytes } from "../storage/reports";
import { positionIn } from "./file-position";

/** Gives the picked photos of the first release's drafts their positions, so that those drafts show them too. */
export async function searchOldDrafts(): Promise<void> {
  for (const draft of (await allReports()).filter(({ state }) => state === "draft")) {
    for (const { id } of draft.photos.filter(isUnsearched)) {
      const bytes = await readBytes("photos", id);
      const found = { position: bytes && positionIn(bytes), wasSearched: true };
      await changeReport(draft.id, ({ photos }) => Object.assign(photos.find((photo) => photo.id === id) ?? {}, found));
    }
  }
}
