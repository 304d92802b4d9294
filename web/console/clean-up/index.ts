import { each } from "../../shared/dom";
import { showBlackspots } from "./blackspot-map";
import { showEmbedded } from "./embedded-map";
import { chooseHomeView, useChosenColour } from "./home-view";
import { enableMissingPhotoUpload, pollImport } from "./importing";
import { fillFromTemplate, startTriage } from "./triage";

export function startCleanUpPages(): void {
  each("[data-blackspots]", showBlackspots);
  each("[data-embedded]", showEmbedded);
  each("[data-triage]", startTriage);
  each("[data-fills]", fillFromTemplate);
  each("[data-chooses-view]", chooseHomeView);
  each(".colour-choice", useChosenColour);
  each("[data-import]", pollImport);
  each("[data-awaited-photos]", enableMissingPhotoUpload);
}
