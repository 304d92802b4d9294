import { useState } from "react";
import type { Project, Retouch } from "../../shared/api-types";
import { positionOf } from "../core";
import { PhotoEditor } from "../photo-editor/PhotoEditor";
import { RetouchedPhoto } from "../photo-editor/RetouchedPhoto";
import { loadEditable } from "../photo-editor/retouch";
import { PlacePicker } from "../places/PlacePicker";
import { reading } from "../sensors/position";
import { hasFeature } from "../state";
import { changeDrafts } from "../storage/drafts";
import type { LocalPhoto, LocalReport } from "../storage/records/reports";
import { readBytes } from "../storage/reports";
import { text } from "../text";
import { editPhotoLabel } from "../text/phrases";
import { useLoaded } from "../ui/hooks";
import { Icon } from "../ui/Icon";

interface Props {
  draft: LocalReport;
  project: Project;
}

/** A button for each photo of a draft, which previews its public copy and opens the photo editor. */
export function PhotoEditing({ draft, project, photos }: Props & { photos: LocalPhoto[] }): JSX.Element | null {
  const [edited, setEdited] = useState<LocalPhoto>();
  if (!hasFeature(project, "feed") && !hasFeature(project, "looks") && !hasFeature(project, "hide_faces")) return null;
  const save = (retouch: Retouch): Promise<void> =>
    changeDrafts(draft, (member) =>
      Object.assign(member.photos.find(({ id }) => id === edited?.id) ?? {}, { retouch }),
    );
  return (
    <div className="actions">
      {photos.map((photo, index) => (
        <button key={photo.id} type="button" className="button edit-photo" onClick={() => setEdited(photo)}>
          {photo.retouch && <RetouchPreview id={photo.id} retouch={photo.retouch} />}
          {editPhotoLabel(index + 1, photos.length)}
        </button>
      ))}
      {edited && (
        <PhotoEditor
          project={project}
          load={() => blobOf("photos", edited.id)}
          retouch={edited.retouch}
          onSave={save}
          onClose={() => setEdited(undefined)}
        />
      )}
    </div>
  );
}

const blobOf = async (store: "photos" | "thumbnails", id: string): Promise<Blob> =>
  new Blob([(await readBytes(store, id)) ?? ""]);

function RetouchPreview({ id, retouch }: { id: string; retouch: Retouch }): JSX.Element | null {
  const photo = useLoaded(() => blobOf("thumbnails", id).then(loadEditable), id).value;
  return photo ? <RetouchedPhoto {...{ photo, retouch }} size={200} /> : null;
}

/** A draft's place and licence, where its project has them. */
export function PostOptions({ draft, project }: Props): JSX.Element {
  const [isPicking, setPicking] = useState(false);
  const set = (values: Partial<LocalReport>): void =>
    void changeDrafts(draft, (member) => Object.assign(member, values));
  return (
    <>
      {hasFeature(project, "places") && (
        <button
          type="button"
          className="button with-icon"
          aria-pressed={draft.place !== undefined}
          onClick={() => setPicking(true)}
        >
          <Icon name="pin" />
          {draft.place ? text.places.at({ name: draft.place.name }) : text.places.choose}
        </button>
      )}
      {hasFeature(project, "licences") && (
        <label className="field">
          <strong>{text.licence.label}</strong>
          <select defaultValue={draft.licence} onChange={({ target }) => set({ licence: target.value })}>
            {Object.entries(text.licence.names).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      {isPicking && (
        <PlacePicker
          project={project}
          position={draft.omitsPosition ? undefined : (positionOf(draft) ?? reading.get().fix)}
          onChoose={(place) => set({ place })}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}
