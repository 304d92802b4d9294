// The part of Leaflet 1.7 that Trigpoint uses. Debian packages the library without type declarations.
declare module "leaflet" {
  export type Position = LatLng | [latitude: number, longitude: number];
  export type Area = [southWest: Position, northEast: Position];

  export interface LatLng {
    lat: number;
    lng: number;
    wrap(): LatLng;
  }

  export interface Point {
    x: number;
    y: number;
  }

  export interface LatLngBounds {
    getWest(): number;
    getSouth(): number;
    getEast(): number;
    getNorth(): number;
    pad(ratio: number): LatLngBounds;
  }

  interface Evented {
    on(events: string, handler: (event: { latlng: LatLng; tile: HTMLElement }) => void): this;
    off(events: string): this;
  }

  export interface Layer extends Evented {
    addTo(map: LeafletMap): this;
    remove(): this;
  }

  export interface Marker extends Layer {
    getLatLng(): LatLng;
    setLatLng(position: Position): this;
    getElement(): HTMLElement | undefined;
  }

  export interface Shape extends Layer {
    addLatLng(position: Position): this;
    setLatLngs(positions: Position[]): this;
    bindTooltip(content: HTMLElement, options?: { sticky: boolean }): this;
    openTooltip(): this;
    closeTooltip(): this;
    getBounds(): LatLngBounds;
    getElement(): Element | undefined;
  }

  export interface ShapeOptions {
    className?: string;
    interactive?: boolean;
    bubblingMouseEvents?: boolean;
    pane?: string;
  }

  export interface LeafletMap extends Evented {
    attributionControl: {
      addAttribution(html: string): void;
      removeAttribution(html: string): void;
      setPrefix(html: string | false): void;
    };
    _getMapPanePos(): Point;
    invalidateSize(): this;
    setView(centre: Position, zoom: number, options?: { animate?: boolean }): this;
    fitBounds(
      area: Area | LatLngBounds,
      options?: { padding?: [number, number]; maxZoom?: number; animate?: boolean },
    ): this;
    setMinZoom(zoom: number): this;
    getBounds(): LatLngBounds;
    getCenter(): LatLng;
    getZoom(): number;
    getSize(): Point;
    getContainer(): HTMLElement;
    createPane(name: string): HTMLElement;
    latLngToContainerPoint(position: Position): Point;
    project(position: Position): Point;
    unproject(point: [number, number]): LatLng;
    containerPointToLayerPoint(point: [number, number]): Point;
    panTo(centre: Position, options?: { animate?: boolean }): this;
    remove(): this;
  }

  interface MapOptions {
    crs?: unknown;
    minZoom?: number;
    maxZoom?: number;
    zoomSnap?: number;
    maxBounds?: Area;
    scrollWheelZoom?: boolean;
    attributionControl?: boolean;
  }

  interface Icon {
    readonly options: unknown;
  }

  export const CRS: { Simple: unknown };
  export const DomUtil: { setPosition(element: HTMLElement, point: Point): void };
  export const DomEvent: { disableClickPropagation(element: HTMLElement): void };
  export const control: { scale(options: { imperial: boolean }): { addTo(map: LeafletMap): void } };
  export class Control {
    constructor(options: { position: string });
    onAdd(): HTMLElement;
    addTo(map: LeafletMap): this;
  }

  export interface TileOptions {
    pane: string;
    minZoom: number;
    maxZoom: number;
    maxNativeZoom: number;
    className: string;
    bounds?: Area;
  }
  export interface TilePlace extends Point {
    z: number;
  }
  export interface TileGrid extends Layer {
    createTile(place: TilePlace, done: (error: unknown, tile: HTMLElement) => void): HTMLElement;
  }
  export const GridLayer: new (options: TileOptions) => TileGrid;

  export function map(container: HTMLElement, options: MapOptions): LeafletMap;
  export function tileLayer(url: string, options: TileOptions): Layer;
  export function polygon(rings: Position[] | Position[][][], options: ShapeOptions): Shape;
  export function polyline(line: Position[], options: ShapeOptions): Shape;
  export function circle(centre: Position, options: ShapeOptions & { radius: number }): Shape;
  export function imageOverlay(url: string, area: Area, options: { alt: string }): Layer;
  export function svgOverlay(drawing: SVGElement, area: Area, options: { pane: string }): Layer;
  export function divIcon(options: { html: HTMLElement; className: string; iconSize: [number, number] }): Icon;
  export function marker(
    position: Position,
    options: {
      icon: Icon;
      title?: string;
      draggable?: boolean;
      interactive?: boolean;
      keyboard?: boolean;
      zIndexOffset?: number;
    },
  ): Marker;
}
