import { each, find } from "../shared/dom";
import { say } from "../shared/say";

/** Adds conveniences to forms, all of which also work without scripts. */
export function enhanceForms(): void {
  each("form[data-confirm]", (form) =>
    form.addEventListener("submit", (event) => confirm(form.dataset.confirm) || event.preventDefault()),
  );

  // The main button acts on what the page shows. After another choice, that has to be shown first.
  each("form[data-previews] select", (select) =>
    select.addEventListener("change", () =>
      select.closest("form")?.querySelector("button.primary")?.setAttribute("disabled", ""),
    ),
  );

  // `data-confirm-warnings` asks only if a ticked box has a warning.
  each("button[data-confirm], button[data-confirm-warnings]", (button) =>
    button.addEventListener("click", (event) => {
      const ticked = [...(button.closest("form")?.elements ?? [])].filter((box) =>
        box.matches("[data-warning]:checked"),
      );
      const warnings = ticked.map((box) => `! ${box.getAttribute("data-warning")}`);
      const question = button.dataset.confirm ?? (warnings.length > 0 && button.dataset.confirmWarnings);
      if (question && !confirm([question, ...warnings].join("\n"))) event.preventDefault();
    }),
  );

  each("form[data-saves]", saveOnChange);

  each("[data-prints]", (button) => button.addEventListener("click", () => print()));

  each("[data-copies]", (button) =>
    button.addEventListener("click", async () => {
      const input = find(document, `#${button.dataset.copies}`, HTMLInputElement);
      input.select();
      // Plain HTTP pages have no clipboard, and a browser may refuse it.
      const isCopied = await navigator.clipboard?.writeText(input.value).then(
        () => true,
        () => false,
      );
      button.textContent = say(isCopied ? "Copied" : "Selected: now copy it");
    }),
  );

  each("[data-local-zone]", (input) => {
    if (input instanceof HTMLInputElement) input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  });

  each("[data-suggests]", (name) => {
    const slug = find(document, `#${name.dataset.suggests}`, HTMLInputElement);
    let suggestion = "";
    name.addEventListener("input", () => {
      if (!(name instanceof HTMLInputElement) || slug.value !== suggestion) return;
      const words = name.value
        .normalize("NFD")
        .replace(/\p{M}/gu, "")
        .toLowerCase()
        .match(/[a-z0-9]+/g);
      suggestion = words?.join("-") ?? "";
      slug.value = suggestion;
    });
  });
}

/** Saves a form whenever it changes, so that leaving a page of many forms loses nothing. */
function saveOnChange(form: HTMLElement): void {
  if (!(form instanceof HTMLFormElement)) return;
  const status = find(form, "[role=status]", HTMLElement);
  let last = Promise.resolve();
  const save = async (): Promise<boolean> => {
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const reply = await fetch(form.action, { method: "POST", body, keepalive: true }).catch(() => undefined);
    return reply?.ok === true && new URL(reply.url).searchParams.get("done") === "saved";
  };
  form.addEventListener("change", () => {
    status.textContent = "";
    const turn: Promise<void> = last.then(save).then((isSaved) => {
      if (turn === last) status.textContent = isSaved ? say("Saved.") : say("Not saved yet.");
    });
    last = turn;
  });
}
