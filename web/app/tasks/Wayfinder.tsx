import { useMemo } from "react";
import type { FieldTask } from "../../shared/api-types";
import * as format from "../format";
import { attitude } from "../sensors/compass";
import { reading } from "../sensors/position";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { ask } from "../wasm/rules";

/** How far it is to a task's place, and which way. The arrow is from the camera's direction, or else from north. */
export function Wayfinder({ task: { area, point } }: { task: FieldTask }): JSX.Element | null {
  const [{ fix }, { azimuth }] = [useObserved(reading), useObserved(attitude)];
  const { latitude, longitude } = fix ?? {};
  const way = useMemo(
    () =>
      ask<{ distance: number; bearing: number } | null>("target_way", {
        latitude,
        longitude,
        polygons: area?.geometry.coordinates,
        point: point?.coordinates,
      }),
    [latitude, longitude, area?.id, point?.coordinates.join()],
  );
  if (!area && !point) return null;
  if (latitude === undefined) return <p className="wayfinder muted">{text.place.noFix}</p>;
  if (!way || way.distance < 1)
    return <p className="wayfinder is-there">{way ? text.tasks.there : text.tasks.inside}</p>;
  return (
    <p className="wayfinder">
      <span style={{ rotate: `${way.bearing - (azimuth ?? 0)}deg` }}>
        <Icon name="arrow" />
      </span>
      {text.tasks.way(format.length(way.distance), text.compassPoints[Math.round(way.bearing / 45) % 8] ?? "")}
    </p>
  );
}
