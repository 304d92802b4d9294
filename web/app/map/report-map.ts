import * as L from "leaflet";
import { createMap, type MapSource, type MapWords, pinIcon } from "../../map/base-map";
import { showAllReports } from "../../map/clusters";
import { toLatLng } from "../../map/geometry";
import type { Box } from "../../map/view";
import type { MapReport } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import type { MapCentre } from "../storage/records/caches";
import { type Pin, PinLayer } from "./pin-layer";

const streetZoom = 17;
/** The most markers that are drawn. More would overlap, and slow down an old phone. */
const maxMarkers = 300;

interface Options {
  slug: string;
  /** The last centre. Unless the user had been there, the map shows all reports until the phone has a position. */
  last?: MapCentre;
  /** Whether the project's home view is shown in place of all reports. */
  hasHome: boolean;
  words: MapWords;
  source: MapSource;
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
  private readonly wasPlaced: boolean;

  constructor(container: HTMLElement, options: Options) {
    this.map = createMap(container, { words: options.words, source: options.source }).on("moveend", () =>
      options.onView(this.box),
    );
    this.pins = new PinLayer(this.map, options.onChoose);
    for (const type of ["pointerdown", "wheel", "keydown"])
      container.addEventListener(type, () => Object.assign(this, { isPlaced: true }), { capture: true, passive: true });
    const { last, slug, hasHome } = options;
    if (last) this.map.setView(toLatLng(last.position, last.position.longitude), streetZoom, { animate: false });
    this.wasPlaced = last !== undefined && !last.isAutomatic;
    if (this.wasPlaced) return;
    const api = `/api/v1/projects/${slug}`;
    const home = hasHome ? `${api}/home-view` : undefined;
    showAllReports(this.map, `${api}/clusters`, undefined, () => !this.isPlaced, home).catch(() => undefined);
  }

  get centre(): Omit<MapCentre, "project"> {
    const { lat, lng } = this.map.getCenter().wrap();
    return { position: { latitude: lat, longitude: lng }, isAutomatic: !this.isPlaced && !this.wasPlaced };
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
