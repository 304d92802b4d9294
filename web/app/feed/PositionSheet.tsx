import type { Project, ReportFeature } from "../../shared/api-types";
import { mapsLink } from "../../shared/sharing";
import * as format from "../format";
import { MapView } from "../map/MapView";
import { text } from "../text";
import { Sheet } from "../ui/Sheet";

/** Shows where a post was made. */
export function PositionSheet({
  project,
  post,
  onClose,
}: {
  project: Project;
  post?: ReportFeature;
  onClose(): void;
}): JSX.Element | null {
  if (!post?.geometry) return null;
  const [longitude = 0, latitude = 0] = post.geometry.coordinates;
  const title = post.properties.title || text.post.title;
  const rounding = project.is_public && project.settings.community?.rounding_m;
  return (
    <Sheet title={title} onClose={onClose}>
      <section className="place post-position">
        <MapView
          project={project}
          pins={[{ id: post.id, title, latitude, longitude, headings: [] }]}
          zoom={rounding ? 14 : 16}
        />
        {rounding ? <small>{text.post.rounded({ length: format.length(rounding) })}</small> : null}
        <a className="button" href={mapsLink(`${latitude},${longitude}`)} target="_blank" rel="noreferrer">
          {text.places.maps}
        </a>
      </section>
    </Sheet>
  );
}
