import type { PlaceFeature, Project } from "../../shared/api-types";
import { mapsLink } from "../../shared/sharing";
import { PostGrid } from "../feed/PostGrid";
import { callProject } from "../feed/posts";
import { requireAccount } from "../feed/sheet-stack";
import { MapView } from "../map/MapView";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";

export function PlaceSheet({ project, id, onClose }: { project: Project; id: string; onClose(): void }): JSX.Element {
  const {
    value: place,
    error,
    reload,
  } = useLoaded(() => callProject<PlaceFeature>(project, "GET", `/places/${id}`), id);
  const following = useAttempt();
  const { name = "", address, is_followed } = place?.properties ?? {};
  const [longitude = 0, latitude = 0] = place?.geometry?.coordinates ?? [];
  const toggle = (): Promise<void> =>
    callProject(project, is_followed ? "DELETE" : "PUT", `/places/${id}/follow`).then(reload);

  return (
    <Sheet title={name} onClose={onClose}>
      <Alert message={error ?? following.error} />
      {place && (
        <section className="place">
          {address && <small>{address}</small>}
          <MapView pins={[{ id, title: name, latitude, longitude, headings: [] }]} zoom={15} />
          <div className="field-row">
            <button
              type="button"
              className="button"
              aria-pressed={is_followed}
              onClick={() => requireAccount(project) && following.attempt(toggle)}
            >
              {is_followed ? text.places.unfollow : text.places.follow}
            </button>
            <a className="button" href={mapsLink(`${latitude},${longitude}`)} target="_blank" rel="noreferrer">
              {text.places.maps}
            </a>
          </div>
        </section>
      )}
      <PostGrid project={project} query={{ place: id }} />
    </Sheet>
  );
}
