import { fetchJSON, latestOnly } from "../../shared/api";
import type { NicknameCheck } from "../../shared/api-types";
import { find } from "../../shared/dom";
import { say } from "../../shared/say";

/** Shows whether a nickname is available as it is typed. Errors are ignored, because joining checks it again. */
export function checkWhileTyping(input: HTMLElement): void {
  if (!(input instanceof HTMLInputElement)) return;
  const note = find(document, `#${input.id}-note`, HTMLElement);
  note.setAttribute("role", "status");
  const check = latestOnly(
    async (signal) => {
      const url = `${input.dataset.checks}?name=${encodeURIComponent(input.value)}`;
      const { complaint } = await fetchJSON<NicknameCheck>(url, { signal });
      note.textContent = complaint ?? say("That one is free.");
      note.classList.toggle("complaint", complaint !== null);
    },
    () => undefined,
  );
  let pause: number | undefined;
  input.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(check, 250);
  });
}
