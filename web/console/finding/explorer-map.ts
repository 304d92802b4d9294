import type { LeafletMap } from "leaflet";
import { ClusterLayer, showAllReports } from "../../map/clusters";
import { boundsOf, visibleBox } from "../../map/view";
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
  /**
   * True once the user has moved the map. Until then the map fits the results, instead of filtering them by its view.
   */
  private isUserControlled = false;

  constructor(
    container: HTMLElement,
    private readonly clustersURL: string,
    private readonly list: List,
  ) {
    this.map = projectMap(container).map;
    this.clusters = new ClusterLayer(this.map, clustersURL, (cluster) => this.choose(cluster));
    const box = list.filter().get("bbox");
    if (box) this.map.fitBounds(boundsOf(box.split(",").map(Number)), { animate: false });

    const steer = (): void => {
      this.isUserControlled = true;
    };
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      container.addEventListener(type, steer, { capture: true, passive: true });
    }
    this.map.on("moveend", () => {
      void this.loadClusters();
      if (this.isUserControlled) list.narrowTo(visibleBox(this.map));
    });
  }

  async refresh(): Promise<void> {
    const filter = this.list.filter();
    if (!filter.has("bbox")) {
      this.isUserControlled = false;
      await showAllReports(this.map, this.clustersURL, filter).catch(showError);
    }
    await this.loadClusters();
  }

  private choose({ properties }: ClusterMarker): void {
    if (properties.count === 1) {
      this.list.open(properties.report_id);
    } else {
      const area = boundsOf(properties.bbox, this.map.getCenter().lng);
      // Photos that are still clustered at this zoom share a position, so only the list can separate them.
      if (this.map.getZoom() >= streetZoom) this.list.showList();
      else this.map.getContainer().focus({ preventScroll: true });
      this.map.fitBounds(area, { padding: [60, 60], maxZoom: Math.max(this.map.getZoom(), streetZoom) });
    }
  }

  private readonly loadClusters = latestOnly((signal) => this.clusters.load(this.list.filter(), signal), showError);
}
