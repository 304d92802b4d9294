import { showAllReports } from "../../map/clusters";
import { visibleBox } from "../../map/view";
import { find } from "../../shared/dom";
import { projectMap } from "../project-map";
import { showError } from "../toast";

/** Lets an owner take what a map shows as the project's home view. */
export function chooseHomeView(container: HTMLElement): void {
  const { map } = projectMap(container, { scrollWheelZoom: false });
  showAllReports(map, container.dataset.clusters ?? "").catch(showError);
  find(document, "[data-takes-view]", HTMLButtonElement).addEventListener("click", () => {
    find(document, "[name=home_view]", HTMLInputElement).value = visibleBox(map);
  });
}

/** Choosing a colour also ticks the box that puts it to use. */
export function useChosenColour(choice: HTMLElement): void {
  find(choice, "[type=color]", HTMLInputElement).addEventListener("input", () => {
    find(choice, "[type=checkbox]", HTMLInputElement).checked = true;
  });
}
