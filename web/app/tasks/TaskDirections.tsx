import { useMemo } from "react";
import type { FieldTask } from "../../shared/api-types";
import { trueHeading } from "../core";
import * as format from "../format";
import { attitude } from "../sensors/compass";
import { reading } from "../sensors/position";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { callRule } from "../wasm/rules";

/** Shows the distance and direction to a task. The arrow is relative to the camera, or to north without a compass. */
export function TaskDirections({ task: { area, point } }: { task: FieldTask }): JSX.Element | null {
  const [{ fix }, { azimuth }] = [useObserved(reading), useObserved(attitude)];
  const { latitude, longitude } = fix ?? {};
  const way = useMemo(
    () =>
      callRule<{ distance: number; bearing: number } | null>("target_way", {
        latitude,
        longitude,
        polygons: area?.geometry.coordinates,
        point: point?.coordinates,
      }),
    [latitude, longitude, area?.id, point?.coordinates.join()],
  );
  if (!area && !point) return null;
  if (latitude === undefined) return <p className="task-directions muted">{text.place.noFix}</p>;
  if (!way || way.distance < 1)
    return <p className="task-directions has-arrived">{way ? text.tasks.there : text.tasks.inside}</p>;
  return (
    <p className="task-directions">
      <span style={{ rotate: `${way.bearing - (azimuth === undefined ? 0 : trueHeading(azimuth, fix))}deg` }}>
        <Icon name="arrow" />
      </span>
      {text.tasks[area ? "outside" : "way"]({
        distance: format.length(way.distance),
        direction: text.compassPoints[Math.round(way.bearing / 45) % 8] ?? "",
      })}
    </p>
  );
}
