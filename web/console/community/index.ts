import { each } from "../../shared/dom";
import { say } from "../../shared/say";
import { mapsLink, shareLink } from "../../shared/sharing";
import { enableBlackoutEditor } from "./blackouts";
import { checkWhileTyping } from "./nickname";

export function startCommunityPages(): void {
  each("[data-blacks-out]", enableBlackoutEditor);
  each("[data-checks]", checkWhileTyping);
  each("[data-opens-maps]", (link) => link.setAttribute("href", mapsLink(link.dataset.opensMaps ?? "")));
  each("[data-shares]", (button) =>
    button.addEventListener("click", async () => {
      const outcome = await shareLink(button.dataset.shares ?? "", button.dataset.title ?? "");
      if (outcome !== "shared")
        button.textContent = say(outcome === "copied" ? "Link copied" : "Copy this page’s address");
    }),
  );
}
