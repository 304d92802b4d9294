import * as L from "leaflet";
import { fetchJSON } from "../shared/api";
import type { ClusterMarker, ClusterMarkerFeatureCollection, HomeView } from "../shared/api-types";
import { create } from "../shared/dom";
import { say } from "../shared/say";
import { type Box, boundsOf, visibleBox, wrapLongitude } from "./view";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** The server's clusters for what the map shows, each drawn as its newest photo. */
export class ClusterLayer {
  private markers = new Map<string, L.Marker>();

  constructor(
    private readonly map: L.LeafletMap,
    private readonly url: string,
    private readonly onChoose: (cluster: ClusterMarker) => void,
  ) {}

  async load(filter: URLSearchParams, signal: AbortSignal): Promise<void> {
    const query = new URLSearchParams(filter);
    query.set("bbox", visibleBox(this.map, 0.1));
    query.set("zoom", String(this.map.getZoom()));
    const { features: clusters } = await fetchJSON<ClusterMarkerFeatureCollection>(`${this.url}?${query}`, { signal });

    // Markers that stay are kept, so that they neither flicker nor lose the keyboard's focus.
    const stale = this.markers;
    this.markers = new Map();
    for (const cluster of clusters) {
      const [longitude = 0, latitude = 0] = cluster.geometry.coordinates;
      const position: L.Position = [latitude, wrapLongitude(longitude, this.map.getCenter().lng)];
      const key = `${cluster.properties.report_id} ${cluster.properties.count}`;
      this.markers.set(key, stale.get(key)?.setLatLng(position) ?? this.addMarker(cluster, position));
      stale.delete(key);
    }
    for (const marker of stale.values()) marker.remove();
  }

  private addMarker(cluster: ClusterMarker, position: L.Position): L.Marker {
    const { count, thumbnail_url: src } = cluster.properties;
    const html = create("div");
    if (src) html.append(create("img", { src, alt: "" }));
    if (count > 1) html.append(create("span", {}, compact.format(count)));
    const marker = L.marker(position, {
      icon: L.divIcon({ html, className: src ? "cluster" : "cluster bare", iconSize: [48, 48] }),
      title: count > 1 ? say("Zoom in on {{number}} reports", { number: count }) : say("Open this report"),
    }).addTo(this.map);
    marker.on("click", () => this.onChoose(cluster));
    marker.getElement()?.setAttribute("role", "button");
    marker.getElement()?.addEventListener("keydown", (event) => event.key === "Enter" && this.onChoose(cluster));
    return marker;
  }
}

/**
 * Moves the map so that it shows every report that matches the filter. With none, it stays where it is.
 *
 * A project with a home view opens on that, and a filter's matches elsewhere count only if it has none there.
 */
export async function showAllReports(
  map: L.LeafletMap,
  url: string,
  filter = new URLSearchParams(),
  isStillWanted = (): boolean => true,
  homeURL = document.body.dataset.home,
): Promise<void> {
  const query = new URLSearchParams(filter);
  query.delete("bbox");
  query.delete("view");
  const matches = async (bbox?: number[] | null): Promise<number[][]> => {
    const { features } = await fetchJSON<ClusterMarkerFeatureCollection>(
      `${url}?${query}${bbox ? `&bbox=${bbox}` : ""}`,
    );
    return features.map((cluster) => cluster.properties.bbox);
  };
  const home = homeURL ? (await fetchJSON<HomeView>(homeURL)).bbox : null;
  const isFiltered = [...query.values()].some(Boolean);
  if (home && !isFiltered) {
    if (isStillWanted()) map.fitBounds(boundsOf(home), { maxZoom: 17, animate: false });
    return;
  }
  let boxes = await matches(home);
  if (home && boxes.length === 0) boxes = await matches();
  const [first] = boxes;
  if (!first || !isStillWanted()) return;
  const edge = (side: number): number[] => boxes.map((box) => box[side] ?? 0);
  const whole: Box = [Math.min(...edge(0)), Math.min(...edge(1)), Math.max(...edge(2)), Math.max(...edge(3))];
  // A lone cluster's own box is right even when it lies across the antimeridian.
  map.fitBounds(boundsOf(boxes.length === 1 ? first : whole), { padding: [36, 36], maxZoom: 14, animate: false });
}
