import { createMap } from "../../map/base-map";
import { ClusterLayer, showAllReports } from "../../map/clusters";
import { boundsOf } from "../../map/view";
import { fetchJSON, latestOnly } from "../../shared/api";
import type { ClusterMarker, ReportFeature, ReportProperties } from "../../shared/api-types";
import { create, find } from "../../shared/dom";
import { say, sayWord } from "../../shared/say";
import { showError } from "../toast";

const streetZoom = 19;

/** Shows the map of a public site, which other sites can also embed in an iframe. */
export function showEmbedded(root: HTMLElement): void {
  const { embedded: url = "", reports, pages } = root.dataset;
  // Leave the scroll wheel to the embedding page.
  const map = createMap(find(root, ".map", HTMLElement), { scrollWheelZoom: false });
  const [card, choice] = [find(root, "aside", HTMLElement), root.querySelector("select")];
  const filter = (): URLSearchParams => new URLSearchParams(choice?.value ?? root.dataset.filter);

  const choose = async ({ properties: { count, bbox, report_id: id } }: ClusterMarker): Promise<void> => {
    if (count > 1 && map.getZoom() < streetZoom) {
      map.fitBounds(boundsOf(bbox, map.getCenter().lng), { padding: [60, 60], maxZoom: streetZoom });
      return;
    }
    const { properties } = await fetchJSON<ReportFeature>(`${reports}/${id}`, { credentials: "omit" });
    card.replaceChildren(...describe(properties, `${pages}/reports/${id}`));
    card.hidden = false;
  };
  const clusters = new ClusterLayer(map, url, (cluster) => void choose(cluster).catch(showError));
  const load = latestOnly((signal) => clusters.load(filter(), signal), showError);
  const close = (): void => {
    card.hidden = true;
  };
  map.on("moveend", () => void load()).on("click", close);
  root.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  choice?.addEventListener("change", () => {
    close();
    void load();
  });
  showAllReports(map, url).then(load, showError);
}

function describe(report: ReportProperties, href: string): HTMLElement[] {
  const { title, status, created_at, awaits_release, photos, after_photos = [] } = report;
  const pictures = [photos[0], after_photos[0]].flatMap((photo, index) =>
    photo ? create("img", { src: photo.card_url, alt: say(index ? "After" : "As reported") }) : [],
  );
  const day = new Date(created_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  return [
    create("div", { className: "embedded-photos" }, ...pictures),
    create("a", { href, target: window === top ? "" : "_blank" }, title || say("Open the report")),
    create("small", {}, `${say("Reported {{day}}", { day })} · ${sayWord(status)}`),
    ...(awaits_release ? [create("small", {}, say("Waits for a check"))] : []),
  ];
}
