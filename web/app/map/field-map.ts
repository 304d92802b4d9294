// The entry point of the map's own bundle, which `loadMaps` fetches. Other modules import only its types.
import "leaflet.css";
import * as L from "leaflet";
import { AreaLayer, type AreaSource } from "../../map/areas";
import { createMap, type MapWords, pinIcon } from "../../map/base-map";
import { type LatLngPair, toLatLng, zoomTo } from "../../map/geometry";
import { PathLayer } from "../../map/path-layer";
import { drawTarget, type Target } from "../../map/target";
import type { RecordedPoint } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { addAreaChooser } from "./area-chooser";

export { ReportMap } from "./report-map";

export interface Pin extends Position {
  id: string;
  title: string;
  headings: number[];
}

export interface ShownPath {
  /** The path's points. The array may grow in place, so watch `count` for changes. */
  points: RecordedPoint[];
  count: number;
  tapped?: number;
  isClosed?: boolean;
}

export interface MapHandlers {
  onTap?(position: Position): void;
  onChoose?(id: string): void;
  /** Called when an area is chosen from the menu, before the map moves there. */
  onArea?(): void;
  /** Called on a tap, with the index of the path's point under it, if there is one. */
  onPoint?(index: number | undefined): void;
}

const dot = (className: string, zIndexOffset: number): L.Marker =>
  L.marker([0, 0], { icon: pinIcon([], className), interactive: false, keyboard: false, zIndexOffset });

export class FieldMap {
  private readonly map: L.LeafletMap;
  private readonly path: PathLayer;
  private readonly me = dot("pin me", -100);
  private readonly tapped = dot("pin", 100);
  private readonly target: LatLngPair[];
  private markers: L.Marker[] = [];
  private framed: "nothing" | "me" | "content" = "nothing";

  constructor(
    container: HTMLElement,
    options: { target?: Target; areas?: AreaSource; words: MapWords & { areas: string } },
    private readonly handlers: () => MapHandlers,
  ) {
    this.map = createMap(container, options).on("click", ({ latlng }) => {
      this.framed = "content";
      handlers().onTap?.({ latitude: latlng.lat, longitude: latlng.wrap().lng });
      handlers().onPoint?.(this.path.indexAt(latlng));
    });
    this.path = new PathLayer(this.map);
    this.target = drawTarget(this.map, options.target ?? {});
    if (options.areas) {
      addAreaChooser(this.map, new AreaLayer(this.map, options.areas), options.words.areas, (id) => {
        this.framed = "content";
        if (id) handlers().onArea?.();
        else zoomTo(this.map, this.target);
      });
    }
    zoomTo(this.map, this.target);
  }

  showPins(pins: Pin[], zoom = 17): void {
    const centre =
      this.target[0]?.[1] ?? (this.framed === "nothing" ? (pins[0]?.longitude ?? 0) : this.map.getCenter().lng);
    for (const marker of this.markers) marker.remove();
    this.markers = pins.map((pin) =>
      L.marker(toLatLng(pin, centre), { icon: pinIcon(pin.headings), title: pin.title })
        .on("click", () => this.handlers().onChoose?.(pin.id))
        .addTo(this.map),
    );
    if (this.framed === "content" || pins.length + this.target.length === 0) return;
    this.framed = "content";
    zoomTo(this.map, [...this.target, ...pins.map((pin) => toLatLng(pin, centre))], this.target.length > 1 ? 18 : zoom);
  }

  showPath({ points, tapped, isClosed }: ShownPath): void {
    const isFirst = this.path.corners.length === 0;
    this.path.extend(points);
    if (isClosed && isFirst) {
      this.path.close();
      this.framed = "content";
      zoomTo(this.map, this.path.corners, 19);
    }
    const corner = tapped === undefined ? undefined : this.path.corners[tapped];
    if (corner) this.tapped.setLatLng(corner).addTo(this.map);
    else this.tapped.remove();
  }

  showMe(position: Position | undefined, follows = false): void {
    if (!position) return void this.me.remove();
    const corner = toLatLng(position, this.framed === "nothing" ? position.longitude : this.map.getCenter().lng);
    if (this.framed === "nothing") {
      this.framed = "me";
      this.map.setView(corner, 17, { animate: false });
    } else if (follows && this.isOffCentre(corner)) this.map.panTo(corner, { animate: false });
    this.me.setLatLng(corner).addTo(this.map);
  }

  remove(): void {
    this.map.remove();
  }

  /** Whether a position has left the middle of the map. Panning redraws every line, so it is done only then. */
  private isOffCentre(corner: LatLngPair): boolean {
    const [spot, size] = [this.map.latLngToContainerPoint(corner), this.map.getSize()];
    return Math.abs(spot.x - size.x / 2) > size.x / 4 || Math.abs(spot.y - size.y / 2) > size.y / 4;
  }
}
