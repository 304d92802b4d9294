const files = "/app/field-map";
let styles: Promise<unknown> | undefined;

/** Leaflet's script and styles come when a map is first shown, so that they do not delay the camera. */
export async function loadMaps(): Promise<typeof import("./field-map")> {
  styles ??= new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: `${files}.css`, onload, onerror };
    // First, because the app's own styles override them.
    document.head.prepend(Object.assign(document.createElement("link"), link));
  }).catch(() => {
    styles = undefined;
  });
  return (await Promise.all([import(`${files}.js`), styles]))[0];
}
