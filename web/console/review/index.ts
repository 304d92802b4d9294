import { each } from "../../shared/dom";
import { showError } from "../toast";
import { annotate } from "./annotator";
import { WorkList } from "./work-list";
import { listenForKeys } from "./work-list-keys";

export function startReview(): void {
  each("[data-work-list]", (root) => listenForKeys(new WorkList(root)));

  // Listen on the document, because cards are added to the work list later.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.dataset.annotates) annotate(target).catch(showError);
  });
}
