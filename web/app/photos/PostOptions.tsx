import { useState } from "react";
import type { Project, Retouch } from "../../shared/api-types";
import { positionOf } from "../core";
import { Darkroom } from "../darkroom/Darkroom";
import { prepare } from "../darkroom/develop";
import { Print } from "../darkroom/Print";
import { PlacePicker } from "../places/PlacePicker";
import { reading } from "../sensors/position";
import { has } from "../state";
import { changeDrafts } from "../storage/drafts";
import type { LocalPhoto, LocalReport } from "../storage/records";
import { readBytes } from "../storage/reports";
import { text } from "../text";
import { useLoaded } from "../ui/hooks";
import { Icon } from "../ui/Icon";

interface Props {
  draft: LocalReport;
  project: Project;
}

/** A way into the darkroom for each photo of a draft, with what the public will get. */
export function PhotoEditing({ draft, project, photos }: Props & { photos: LocalPhoto[] }): JSX.Element | null {
  const [edited, setEdited] = useState<LocalPhoto>();
  if (!has(project, "feed") && !has(project, "looks")) return null;
  const save = (retouch: Retouch): Promise<void> =>
    changeDrafts(draft, (member) =>
      Object.assign(member.photos.find(({ id }) => id === edited?.id) ?? {}, { retouch }),
    );
  return (
    <div className="actions">
      {photos.map((photo, index) => (
        <button key={photo.id} type="button" className="button edit-photo" onClick={() => setEdited(photo)}>
          {photo.retouch && <Proof id={photo.id} retouch={photo.retouch} />}
          {text.darkroom.open(index + 1, photos.length)}
        </button>
      ))}
      {edited && (
        <Darkroom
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

function Proof({ id, retouch }: { id: string; retouch: Retouch }): JSX.Element | null {
  const photo = useLoaded(() => blobOf("thumbnails", id).then(prepare), id).value;
  return photo ? <Print {...{ photo, retouch }} size={200} /> : null;
}

/** A draft's place and licence, where its project has them. */
export function PostOptions({ draft, project }: Props): JSX.Element {
  const [isPicking, setPicking] = useState(false);
  const set = (values: Partial<LocalReport>): void =>
    void changeDrafts(draft, (member) => Object.assign(member, values));
  return (
    <>
      {has(project, "places") && (
        <button
          type="button"
          className="button with-icon"
          aria-pressed={draft.place !== undefined}
          onClick={() => setPicking(true)}
        >
          <Icon name="pin" />
          {draft.place ? text.places.at(draft.place.name) : text.places.choose}
        </button>
      )}
      {has(project, "licences") && (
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
