import * as L from "leaflet";
import { createMap, type MapWords, pinIcon } from "../../map/base-map";
import { showAllReports } from "../../map/clusters";
import { toLatLng } from "../../map/geometry";
import type { Box } from "../../map/view";
import type { MapReport } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { type Pin, PinLayer } from "./pin-layer";

const streetZoom = 17;
/** The most markers that are drawn. More would overlap, and slow down an old phone. */
const maxMarkers = 300;

interface Options {
  slug: string;
  /** The last centre. Without one, the map shows all reports until the phone has a position. */
  last?: Position;
  words: MapWords;
  onView(box: Box): void;
  onChoose(id: string): void;
}

/** A map of a project's reports, with a dot for the phone. */
export class ReportMap {
  private readonly map: L.LeafletMap;
  private readonly me = L.marker([0, 0], {
    icon: pinIcon([], "pin me"),
    interactive: false,
    keyboard: false,
    zIndexOffset: -1000,
  });
  private readonly pins: PinLayer;
  /** True once the user or the phone's position has set the view. */
  private isPlaced = false;

  constructor(container: HTMLElement, options: Options) {
    this.map = createMap(container, { words: options.words }).on("moveend", () => options.onView(this.box));
    this.pins = new PinLayer(this.map, options.onChoose);
    container.addEventListener("pointerdown", () => {
      this.isPlaced = true;
    });
    if (options.last) this.map.setView(toLatLng(options.last, options.last.longitude), streetZoom, { animate: false });
    else {
      const url = `/api/v1/projects/${options.slug}/clusters`;
      showAllReports(this.map, url, undefined, () => !this.isPlaced).catch(() => undefined);
    }
  }

  get centre(): Position {
    const { lat, lng } = this.map.getCenter().wrap();
    return { latitude: lat, longitude: lng };
  }

  showMe(position: Position, goesThere = !this.isPlaced): void {
    const corner = toLatLng(position, this.map.getCenter().lng);
    this.me.setLatLng(corner).addTo(this.map);
    this.isPlaced ||= goesThere;
    if (goesThere) this.map.setView(corner, streetZoom, { animate: false });
  }

  /** Draws the reports that are in view, and returns them. */
  show(reports: MapReport[], titleOf: (report: MapReport) => string): MapReport[] {
    const [[west, south, east, north], middle] = [this.box, this.map.getCenter().lng];
    const shown = reports
      .filter((report) => {
        const [latitude, longitude] = toLatLng(report, middle);
        return latitude >= south && latitude <= north && longitude >= west && longitude <= east;
      })
      .slice(0, maxMarkers);
    const pinOf = (report: MapReport): Pin => {
      const { id, latitude, longitude, is_open } = report;
      const className = is_open ? "pin spot" : "pin spot is-cleaned";
      return { id, latitude, longitude, title: titleOf(report), headings: [], className };
    };
    this.pins.show(shown.map(pinOf), middle);

    return shown;
  }

  remove(): void {
    this.isPlaced = true;
    this.map.remove();
  }

  private get box(): Box {
    const bounds = this.map.getBounds().pad(0.1);
    return [bounds.getWest(), bounds.getSouth(), bounds.getEast(), bounds.getNorth()];
  }
}
