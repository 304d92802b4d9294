import { each } from "../../shared/dom";
import { showBlackspots } from "./blackspot-map";
import { showEmbedded } from "./embedded-map";
import { followImport, offerAwaitedPhotos } from "./importing";

export function startCleanUpPages(): void {
  each("[data-blackspots]", showBlackspots);
  each("[data-embedded]", showEmbedded);
  each("[data-import]", followImport);
  each("[data-awaited-photos]", offerAwaitedPhotos);
}
