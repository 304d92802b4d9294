import { each } from "../../shared/dom";
import { startDesigner } from "./designer";
import { LiveForm } from "./live-form";
import { startPickers } from "./picker";

export function startFormPages(): void {
  startPickers();
  each("[data-designer]", (form) => form instanceof HTMLFormElement && startDesigner(form));
  each("#report-values", (region) => {
    const form = region.closest("form");
    if (form) new LiveForm(form);
  });
}
