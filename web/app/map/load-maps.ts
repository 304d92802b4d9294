const files = "/app/field-map";
let styles: Promise<unknown> | undefined;

/** Loads Leaflet's script and styles when a map is first shown, so that they do not delay the camera. */
export async function loadMaps(): Promise<typeof import("./field-map")> {
  styles ??= new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: `${files}.css`, onload, onerror };
    // Prepend them, so that the app's own styles override Leaflet's.
    document.head.prepend(Object.assign(document.createElement("link"), link));
  }).catch(() => {
    styles = undefined;
  });
  return (await Promise.all([import(`${files}.js`), styles]))[0];
}
