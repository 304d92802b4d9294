import "leaflet.css";
import "../styles/index.css";
import { each } from "../shared/dom";
import { startCleanUpPages } from "./clean-up";
import { startCommunityPages } from "./community";
import { autoRefresh } from "./deliveries";
import { startFinding } from "./finding";
import { Explorer } from "./finding/explorer";
import { startFormPages } from "./form-design";
import { enhanceForms } from "./forms";
import { startLandPages } from "./land";
import { closeWhenLeft } from "./menus";
import { previewLayers } from "./project-map";
import { editPin, showPlace } from "./report-maps";
import { startReview } from "./review";
import { enableShareSheet } from "./share-sheet";
import { startUploader } from "./upload/uploader";
import { explainSilentPlayer } from "./video-player";
import { makeZoomable } from "./zoom";

enhanceForms();
startFormPages();
startFinding();
startReview();
startLandPages();
startCommunityPages();
startCleanUpPages();
each(".menu", closeWhenLeft);
each("[data-place]", showPlace);
each("[data-pin]", editPin);
each("[data-layer-preview]", previewLayers);
each("[data-zooms]", makeZoomable);
each(".video-player", explainSilentPlayer);
each("[data-refreshes]", autoRefresh);
each("[data-share-sheet]", enableShareSheet);

each("[data-explorer]", (root) => {
  const explorer = new Explorer(root);
  each("[data-uploader]", (uploader) => startUploader(uploader, () => explorer.refreshSoon()));
});

// A picture that could not be made shows its frame's placeholder instead of the browser's broken icon.
addEventListener("error", ({ target }) => target instanceof HTMLImageElement && target.classList.add("missing"), true);
