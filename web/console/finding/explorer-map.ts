import type { LeafletMap } from "leaflet";
import { ClusterLayer, showAllReports } from "../../map/clusters";
import { areaOf, visibleBox } from "../../map/view";
import { latestOnly } from "../../shared/api";
import type { ClusterMarker } from "../../shared/api-types";
import { projectMap } from "../project-map";
import { showError } from "../toast";

const streetZoom = 19;

/** What the map needs of the list beside it. */
interface List {
  filter(): URLSearchParams;
  narrowTo(box: string): void;
  open(report: string): void;
  showList(): void;
}

export class ExplorerMap {
  private readonly map: LeafletMap;
  private readonly clusters: ClusterLayer;
  /** Until the user takes hold of the map, it follows the photos instead of narrowing the list to its view. */
  private isSteered = false;

  constructor(
    container: HTMLElement,
    private readonly clustersURL: string,
    private readonly list: List,
  ) {
    this.map = projectMap(container).map;
    this.clusters = new ClusterLayer(this.map, clustersURL, (cluster) => this.choose(cluster));
    const box = list.filter().get("bbox");
    if (box) this.map.fitBounds(areaOf(box.split(",").map(Number)), { animate: false });

    const steer = (): void => {
      this.isSteered = true;
    };
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      container.addEventListener(type, steer, { capture: true, passive: true });
    }
    this.map.on("moveend", () => {
      void this.loadClusters();
      if (this.isSteered) list.narrowTo(visibleBox(this.map));
    });
  }

  async refresh(): Promise<void> {
    const filter = this.list.filter();
    if (!filter.has("bbox")) {
      this.isSteered = false;
      await showAllReports(this.map, this.clustersURL, filter).catch(showError);
    }
    await this.loadClusters();
  }

  private choose({ properties }: ClusterMarker): void {
    if (properties.count === 1) {
      this.list.open(properties.report_id);
    } else {
      const area = areaOf(properties.bbox, this.map.getCenter().lng);
      // Photos that are still together this close up were taken on one spot, and only the list tells them apart.
      if (this.map.getZoom() >= streetZoom) this.list.showList();
      else this.map.getContainer().focus({ preventScroll: true });
      this.map.fitBounds(area, { padding: [60, 60], maxZoom: Math.max(this.map.getZoom(), streetZoom) });
    }
  }

  private readonly loadClusters = latestOnly((signal) => this.clusters.load(this.list.filter(), signal), showError);
}
