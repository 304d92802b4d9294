import type { Photo, Project } from "../../shared/api-types";
import { loadPicture } from "../feed/feed-cache";
import { callProject, readerToken } from "../feed/posts";
import { PhotoEditor } from "./PhotoEditor";

interface Props {
  project: Project;
  photo: Photo;
  onSaved(): unknown;
  onClose(): void;
}

/** Edits the public copy of a photo that the server has. */
export function SentPhotoEditor({ project, photo, onSaved, onClose }: Props): JSX.Element {
  // Automatic boxes that are found while the editor is open must stay.
  const showsFound = photo.public_copy !== undefined && photo.hiding !== "waiting";
  const path = `/photos/${photo.id}/retouch?replaces_found=${showsFound}`;
  return (
    <PhotoEditor
      project={project}
      load={() => loadPicture(photo.preview_url, readerToken())}
      retouch={photo.public_copy?.retouch}
      onSave={(retouch) => callProject(project, "PUT", path, retouch).then(onSaved)}
      onClose={onClose}
    />
  );
}
