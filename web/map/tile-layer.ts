// Shows one layer's tiles. This server's are fetched by script, because they may need a token or be saved on the phone.
import * as L from "leaflet";
import type { MapLayer } from "../shared/api-types";
import { create } from "../shared/dom";
import { Turns } from "../shared/turns";

export const maxZoom = 21;
const tileSide = 256;
/** How many zoom levels a saved tile is enlarged by, at most, when the right one cannot be had. */
const maxEnlargement = 6;
/** A browser opens six connections to a server. Tiles from slow sources must leave some for everything else. */
const sharedTurns = new Turns(4);

export interface TileAccess {
  /** What requests to this server need, such as a token. */
  options?: RequestInit;
  saved?(url: string): Promise<Response | undefined>;
}

export function tileLayer(layer: MapLayer, pane: string, access: TileAccess): L.Layer {
  const [west = 0, south = 0, east = 0, north = 0] = layer.bbox ?? [];
  const options: L.TileOptions = {
    pane,
    minZoom: layer.min_zoom,
    maxZoom,
    maxNativeZoom: layer.max_zoom,
    className: layer.is_imagery ? "" : "drawn-tiles",
  };
  if (west < east)
    options.bounds = [
      [south, west],
      [north, east],
    ];
  if (!layer.url.startsWith("/")) return L.tileLayer(layer.url, options);

  const ownTurns = new Turns(3);
  const isRelayed = layer.url.startsWith("/api/v1/projects/");
  const wanted = new WeakMap<HTMLElement, AbortController>();
  const grid = new L.GridLayer(options).on("tileunload", ({ tile }) => wanted.get(tile)?.abort());
  grid.createTile = (place, done) => {
    const canvas = create("canvas", { width: tileSide, height: tileSide });
    const stop = new AbortController();
    wanted.set(canvas, stop);
    const load = (url: string): Promise<Blob> => download(url, { ...access.options, signal: stop.signal });
    const loadInTurn = (url: string): Promise<Blob> => ownTurns.take(() => sharedTurns.take(() => load(url)));
    draw(canvas, place, layer, access, isRelayed ? loadInTurn : load).then(
      () => stop.signal.aborted || done(undefined, canvas),
      (error: unknown) => stop.signal.aborted || done(error, canvas),
    );
    return canvas;
  };
  return grid;
}

/** It does not use `request`, with which one busy layer would hold back all other requests. */
async function download(url: string, options: RequestInit): Promise<Blob> {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`The tile has status ${response.status}`);
  return response.blob();
}

async function draw(
  canvas: HTMLCanvasElement,
  { x, y, z }: L.TilePlace,
  layer: MapLayer,
  access: TileAccess,
  load: (url: string) => Promise<Blob>,
): Promise<void> {
  const urlAbove = (levels: number): string =>
    layer.url
      .replace("{z}", String(z - levels))
      .replace("{x}", String(x >> levels))
      .replace("{y}", String(y >> levels));
  const paint = async (picture: Blob, levels: number): Promise<void> => {
    const [bitmap, parts] = [await createImageBitmap(picture), 2 ** levels];
    const side = bitmap.width * parts;
    Object.assign(canvas, { width: bitmap.width, height: bitmap.width });
    canvas
      .getContext("2d")
      ?.drawImage(bitmap, (-(x % parts) * side) / parts, (-(y % parts) * side) / parts, side, side);
    bitmap.close();
  };
  const saved = async (levels: number): Promise<Blob | undefined> =>
    layer.may_store ? (await access.saved?.(urlAbove(levels)))?.blob() : undefined;

  try {
    await paint((await saved(0)) ?? (await load(urlAbove(0))), 0);
  } catch (error) {
    for (let levels = 1; levels <= Math.min(maxEnlargement, z); levels += 1) {
      const wider = await saved(levels);
      if (wider) return paint(wider, levels);
    }
    throw error;
  }
}
