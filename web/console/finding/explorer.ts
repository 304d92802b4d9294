import { latestOnly } from "../../shared/api";
import { find } from "../../shared/dom";
import { showError } from "../toast";
import { ExplorerMap } from "./explorer-map";
import { fetchFragment, resultsChanged } from "./results";

/** Keeps a project's map, list, filter form and URL in sync. Only the form holds state. */
export class Explorer {
  private readonly form: HTMLFormElement;
  private readonly results: HTMLElement;
  /** The map, or undefined in the table view. */
  private readonly map?: ExplorerMap;
  private isRefreshDue = false;

  constructor(private readonly root: HTMLElement) {
    this.form = find(root, "form", HTMLFormElement);
    this.results = find(root, "[data-results]", HTMLElement);
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", () => this.refreshSoon());

    const container = root.querySelector<HTMLElement>("[data-map]");
    if (!container) return;
    this.map = new ExplorerMap(container, root.dataset.clusters ?? "", {
      filter: () => this.filter,
      narrowTo: (box) => {
        find(this.form, "[name=bbox]", HTMLInputElement).value = box;
        find(this.form, "[name=located]", HTMLInputElement).value = "";
        void this.loadResults();
      },
      open: (report) => location.assign(`${this.form.action}/reports/${report}`),
      showList: () => this.results.scrollIntoView({ behavior: "smooth", block: "center" }),
    });
    this.refreshMap();
  }

  /** Schedules a refresh, throttled to a few times a second. */
  refreshSoon(): void {
    if (this.isRefreshDue) return;
    this.isRefreshDue = true;
    setTimeout(() => {
      this.isRefreshDue = false;
      void this.loadResults().then(() => this.refreshMap());
    }, 300);
  }

  private get filter(): URLSearchParams {
    const entries = [...new FormData(this.form)].map(([name, value]) => [name, String(value)]);
    return new URLSearchParams(entries.filter(([, value]) => value));
  }

  /** Refreshes the map, unless the list reports an invalid filter. */
  private refreshMap(): void {
    if (!this.results.querySelector(".alert")) void this.map?.refresh();
  }

  private readonly loadResults = latestOnly(async (signal) => {
    const query = this.filter.toString().replaceAll("%2C", ",");
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
    this.results.replaceChildren(await fetchFragment(`${this.root.dataset.grid}?${query}`, signal));
    resultsChanged(this.results);
  }, showError);
}
