declare module "leaflet" {
  export function svgOverlay(drawing: SVGElement, area: Area, options: { pane: string }): Layer;
}
