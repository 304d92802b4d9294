import { each } from "../../shared/dom";
import { showBlackspots } from "./blackspot-map";
import { showEmbedded } from "./embedded-map";
import { enableMissingPhotoUpload, pollImport } from "./importing";

export function startCleanUpPages(): void {
  each("[data-blackspots]", showBlackspots);
  each("[data-embedded]", showEmbedded);
  each("[data-import]", pollImport);
  each("[data-awaited-photos]", enableMissingPhotoUpload);
}
