// Wires the page: takes a file, shows the progress, and then the result.

import { find } from "../shared/dom";
import { readContents } from "./contents";
import { beyondThisPage, Refusal } from "./refusal";
import { drawReport, drawVerdict } from "./report";
import { checkKey, judge } from "./verdict";
import { type Verification, verify } from "./verification";
import { canInflate } from "./zip-entry";

const part = (id: string): HTMLElement => find(document, `#${id}`, HTMLElement);
const picker = find(document, "#bundle", HTMLInputElement);
const expected = find(document, "#expected", HTMLInputElement);
const progress = find(document, "progress", HTMLProgressElement);

let running: AbortController | undefined;
let result: { name: string; found: Verification } | undefined;

async function check(file: File): Promise<void> {
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  result = undefined;
  for (const id of ["verdict", "report"]) part(id).replaceChildren();
  compareKey();
  progress.value = 0;
  part("checking").hidden = false;
  try {
    const contents = await readContents(file, signal, (fraction) => {
      if (!signal.aborted) progress.value = fraction;
    });
    const found = await verify(contents);
    if (signal.aborted) return;
    result = { name: file.name, found };
    part("report").replaceChildren(...drawReport(found));
    compareKey();
  } catch (error) {
    if (signal.aborted) return;
    const refusal = error instanceof Refusal ? error : beyondThisPage(`The browser could not read it (${error}).`);
    const verdict = { tone: "bad", title: "This file cannot be checked", detail: refusal.message } as const;
    part("verdict").replaceChildren(drawVerdict(verdict, file.name));
  }
  part("checking").hidden = true;
  part("verdict").scrollIntoView({ block: "nearest" });
}

/** Draws all that depends on the pasted fingerprint, so that changing it does not read the bundle again. */
function compareKey(): void {
  const key = checkKey(expected.value, result?.found.fingerprint);
  part("malformed").hidden = key !== "malformed";
  if (key === "malformed") expected.setAttribute("aria-invalid", "true");
  else expected.removeAttribute("aria-invalid");
  part("key-unchecked").hidden = result !== undefined && (key === "same" || key === "different");
  if (result) part("verdict").replaceChildren(drawVerdict(judge(result.found, key), result.name));
}

function acceptFiles(): void {
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Otherwise choosing the same file again, perhaps after it has changed, would leave the old verdict.
    picker.value = "";
    if (file) void check(file);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void check(file);
  });
  expected.addEventListener("input", compareKey);
}

const isServed = ["http:", "https:"].includes(location.protocol);
part("save").hidden = !isServed;
// Browsers withhold WebCrypto from plain HTTP, but not from a saved file.
if (isServed && !isSecureContext) part("insecure").hidden = false;
else if (!crypto.subtle || !canInflate()) part("outdated").hidden = false;
else {
  acceptFiles();
  part("choice").hidden = false;
}
