// A bundle of its own, which `loadMaps` fetches. Other modules import only its types.
import "leaflet.css";
import * as L from "leaflet";
import { AreaLayer, type AreaSource } from "../../map/areas";
import { createMap, type MapWords, pinIcon } from "../../map/base-map";
import { type Corner, cornerOf, frame } from "../../map/geometry";
import { PathLayer } from "../../map/path-layer";
import { drawTarget, type Target } from "../../map/target";
import type { RecordedPoint } from "../../shared/api-types";
import type { Position } from "../../shared/position";
import { offerAreas } from "./area-chooser";

export { ReportMap } from "./report-map";

export interface Pin extends Position {
  id: string;
  title: string;
  headings: number[];
}

export interface ShownPath {
  /** They may grow in place, which `count` tells. */
  points: RecordedPoint[];
  count: number;
  tapped?: number;
  isClosed?: boolean;
}

export interface MapHandlers {
  onTap?(position: Position): void;
  onChoose?(id: string): void;
  /** An area was chosen from the list, and the map goes there. */
  onArea?(): void;
  /** With the index of the path's point that was tapped, if any was. */
  onPoint?(index: number | undefined): void;
}

const dot = (className: string, zIndexOffset: number): L.Marker =>
  L.marker([0, 0], { icon: pinIcon([], className), interactive: false, keyboard: false, zIndexOffset });

export class FieldMap {
  private readonly map: L.LeafletMap;
  private readonly path: PathLayer;
  private readonly me = dot("pin me", -100);
  private readonly tapped = dot("pin", 100);
  private readonly target: Corner[];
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
      offerAreas(this.map, new AreaLayer(this.map, options.areas), options.words.areas, (id) => {
        this.framed = "content";
        if (id) handlers().onArea?.();
        else frame(this.map, this.target);
      });
    }
    frame(this.map, this.target);
  }

  showPins(pins: Pin[], zoom = 17): void {
    const centre =
      this.target[0]?.[1] ?? (this.framed === "nothing" ? (pins[0]?.longitude ?? 0) : this.map.getCenter().lng);
    for (const marker of this.markers) marker.remove();
    this.markers = pins.map((pin) =>
      L.marker(cornerOf(pin, centre), { icon: pinIcon(pin.headings), title: pin.title })
        .on("click", () => this.handlers().onChoose?.(pin.id))
        .addTo(this.map),
    );
    if (this.framed === "content" || pins.length + this.target.length === 0) return;
    this.framed = "content";
    frame(this.map, [...this.target, ...pins.map((pin) => cornerOf(pin, centre))], this.target.length > 1 ? 18 : zoom);
  }

  showPath({ points, tapped, isClosed }: ShownPath): void {
    const isFirst = this.path.corners.length === 0;
    this.path.extend(points);
    if (isClosed && isFirst) {
      this.path.close();
      this.framed = "content";
      frame(this.map, this.path.corners, 19);
    }
    const corner = tapped === undefined ? undefined : this.path.corners[tapped];
    if (corner) this.tapped.setLatLng(corner).addTo(this.map);
    else this.tapped.remove();
  }

  showMe(position: Position | undefined, follows = false): void {
    if (!position) return void this.me.remove();
    const corner = cornerOf(position, this.framed === "nothing" ? position.longitude : this.map.getCenter().lng);
    if (this.framed === "nothing") {
      this.framed = "me";
      this.map.setView(corner, 17, { animate: false });
    } else if (follows && this.hasStrayed(corner)) this.map.panTo(corner, { animate: false });
    this.me.setLatLng(corner).addTo(this.map);
  }

  remove(): void {
    this.map.remove();
  }

  /** Moving the map redraws every line, so it waits until the dot has left the middle. */
  private hasStrayed(corner: Corner): boolean {
    const [spot, size] = [this.map.latLngToContainerPoint(corner), this.map.getSize()];
    return Math.abs(spot.x - size.x / 2) > size.x / 4 || Math.abs(spot.y - size.y / 2) > size.y / 4;
  }
}
