import type { LeafletMap } from "leaflet";
import { AreaLayer } from "../map/areas";
import { createMap } from "../map/base-map";
import { showAllReports } from "../map/clusters";
import { fetchJSON } from "../shared/api";
import type { AreaFeatureCollection } from "../shared/api-types";

/** Creates a map that shows the areas of the page's project, if it has any. */
export function projectMap(
  container: HTMLElement,
  options?: { scrollWheelZoom: boolean },
): { map: LeafletMap; areas?: AreaLayer } {
  const map = createMap(container, options);
  const url = document.body.dataset.areas;
  if (!url) return { map };
  const areas = new AreaLayer(
    map,
    async (bbox) => (await fetchJSON<AreaFeatureCollection>(`${url}?limit=1000&bbox=${bbox}`)).features,
  );
  return { map, areas };
}

/** Shows the project's layers where its reports are. */
export function previewLayers(container: HTMLElement): void {
  const { map } = projectMap(container, { scrollWheelZoom: false });
  showAllReports(map, container.dataset.layerPreview ?? "").catch(() => undefined);
}
