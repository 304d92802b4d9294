// The entry point of the map's own bundle, which `loadMaps` fetches. Other modules import only its types.
import "leaflet.css";
import * as L from "leaflet";
import { AreaLayer, type AreaSource } from "../../map/areas";
import { createMap, type MapSource, type MapWords, pinIcon } from "../../map/base-map";
import { type LatLngPair, toLatLng, zoomTo } from "../../map/geometry";
import { PathLayer } from "../../map/path-layer";
import { drawTarget, type Target } from "../../map/target";
import { boundsOf } from "../../map/view";
import type { RecordedPoint } from "../../shared/api-types";
import { create } from "../../shared/dom";
import type { Position } from "../../shared/position";
import { addAreaChooser } from "./area-chooser";
import { type Pin, PinLayer } from "./pin-layer";

export { ReportMap } from "./report-map";

export type { Pin };

export interface Outline {
  id: string;
  title: string;
  points: RecordedPoint[];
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
  private readonly pins: PinLayer;
  private outlines: { shape: L.Shape; corners: LatLngPair[] }[] = [];
  private framed: "nothing" | "me" | "content" = "nothing";
  private wasTouched = false;

  constructor(
    container: HTMLElement,
    options: { target?: Target; areas?: AreaSource; source: MapSource; words: MapWords & { areas: string } },
    private readonly handlers: () => MapHandlers,
  ) {
    this.map = createMap(container, options).on("click", ({ latlng }) => {
      this.framed = "content";
      handlers().onTap?.({ latitude: latlng.lat, longitude: latlng.wrap().lng });
      handlers().onPoint?.(this.path.indexAt(latlng));
    });
    for (const type of ["pointerdown", "wheel", "keydown"])
      container.addEventListener(type, () => Object.assign(this, { wasTouched: true }), {
        capture: true,
        passive: true,
      });
    this.path = new PathLayer(this.map);
    this.pins = new PinLayer(this.map, (id) => handlers().onChoose?.(id));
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

  /** Whether nothing has set the view yet. */
  get isBlank(): boolean {
    return this.framed === "nothing";
  }

  /** Frames the project's home view, unless the user has moved the map. Pins and a fix come first, unless `insists`. */
  showHome(box: number[], insists = false): void {
    if (this.wasTouched || !(insists || this.isBlank)) return;
    if (insists) this.framed = "content";
    this.map.fitBounds(boundsOf(box), { maxZoom: 17, animate: false });
  }

  showPins(pins: Pin[], zoom = 17): void {
    const fixed = [...this.target, ...this.outlines.flatMap(({ corners }) => corners)];
    const centre = fixed[0]?.[1] ?? (this.framed === "nothing" ? (pins[0]?.longitude ?? 0) : this.map.getCenter().lng);
    this.pins.show(pins, centre);
    if (this.framed === "content" || pins.length + fixed.length === 0) return;
    this.framed = "content";
    zoomTo(this.map, [...fixed, ...pins.map((pin) => toLatLng(pin, centre))], fixed.length > 1 ? 18 : zoom);
  }

  /** Replaces the finished paths, and frames them together with the pins, unless the user has moved the map. */
  showOverview(pins: Pin[], outlines: Outline[]): void {
    if (!this.wasTouched && pins.length + outlines.length > 0) this.framed = "nothing";
    for (const { shape } of this.outlines) shape.remove();
    const centre = outlines[0]?.points[0]?.longitude ?? 0;
    this.outlines = outlines.map(({ id, title, points }) => {
      const corners = points.map((point) => toLatLng(point, centre));
      const shape = L.polygon(corners, { className: "own-path", bubblingMouseEvents: false })
        .bindTooltip(create("span", {}, title), { sticky: true })
        .on("click", () => this.handlers().onChoose?.(id));
      return { shape: shape.addTo(this.map), corners };
    });
    this.showPins(pins);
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
