import * as L from "leaflet";
import { pinIcon } from "../../map/base-map";
import { toLatLng, zoomTo } from "../../map/geometry";
import { PathLayer } from "../../map/path-layer";
import { drawTarget, type Target } from "../../map/target";
import type { RecordedPoint } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { say } from "../../shared/say";
import { projectMap } from "../project-map";

/** What a map on a page shows. It mirrors the Swift type `Scene`. */
interface Scene extends Target {
  paths: RecordedPoint[][];
  pins: (Position & { heading?: number; accuracy?: number; label: string; link: string; framed: boolean })[];
  isRoute: boolean;
}

export function showScene(container: HTMLElement): void {
  const scene: Scene = JSON.parse(container.dataset.scene ?? "");
  const { map } = projectMap(container, { scrollWheelZoom: false });
  let corners = drawTarget(map, scene);
  for (const points of scene.paths) {
    const layer = new PathLayer(map);
    layer.extend(points);
    layer.close();
    corners = corners.concat(layer.corners);
  }
  for (const { heading, accuracy, label, link, framed, ...place } of scene.pins) {
    const corner = toLatLng(place, corners[0]?.[1] ?? place.longitude);
    if (framed) corners.push(corner);
    if (accuracy) L.circle(corner, { radius: accuracy, className: "accuracy", interactive: false }).addTo(map);
    L.marker(corner, {
      icon: pinIcon(heading === undefined ? [] : [heading], "pin numbered", label),
      title: scene.isRoute ? say("Stop {{label}}", { label }) : say("Photo {{label}}", { label }),
    })
      .on("click", () => location.assign(link))
      .addTo(map);
  }
  if (scene.isRoute) L.polyline(corners, { className: "path-gap", interactive: false }).addTo(map);
  // A blackspot's stops are a few metres apart.
  zoomTo(map, corners, scene.isRoute ? 20 : undefined);
}
