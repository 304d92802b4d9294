import { fetchJSON, request } from "../../shared/api";
import type { ReportImport, StringPage } from "../../shared/api-types";
import { find } from "../../shared/dom";
import { say } from "../../shared/say";

/** Updates an import's progress bar, and reloads the page when the import ends. */
export function pollImport(bar: HTMLElement): void {
  setTimeout(async () => {
    const outcome = await fetchJSON<ReportImport>(bar.dataset.import ?? "").catch(() => undefined);
    if (outcome && !bar.dataset.running?.split(" ").includes(outcome.state)) return location.reload();
    if (outcome?.progress) bar.setAttribute("value", String(outcome.progress));
    pollImport(bar);
  }, 400);
}

export function enableMissingPhotoUpload(panel: HTMLElement): void {
  const [input, status] = [find(panel, "input", HTMLInputElement), find(panel, "[role=status]", HTMLElement)];
  input.addEventListener("change", async () => {
    input.disabled = true;
    const show = (words: string): void => {
      status.textContent = words;
    };
    await send([...(input.files ?? [])], panel.dataset.awaitedPhotos ?? "", show).catch((error: Error) =>
      show(error.message),
    );
    [input.disabled, input.value] = [false, ""];
  });
}

async function send(files: File[], url: string, show: (words: string) => void): Promise<void> {
  const names = await awaitedNames(url);
  const lastPart = (name: string): string => name.replace(/^.*[/\\]/, "");
  const [byName, counts] = [new Map(files.map((file) => [file.name, file])), new Map<string, number>()];
  for (const name of names) counts.set(lastPart(name), (counts.get(lastPart(name)) ?? 0) + 1);

  const left: string[] = [];
  for (const [index, name] of names.entries()) {
    const body = byName.get(lastPart(name));
    show(say("Sending {{number}} of {{total}}…", { number: index + 1, total: names.length }));
    if (!body) left.push(say("{{name}} was not among the files.", { name }));
    else if (counts.get(body.name) !== 1)
      left.push(say("{{name}} shares its name with a file in another folder. Use trigpoint import.", { name }));
    else
      await request(`${url}?name=${encodeURIComponent(name)}`, { method: "PUT", body }).catch((error: Error) =>
        left.push(error.message),
      );
  }
  if (left.length === 0) return location.reload();
  show(
    [
      say("Added {{number}} of {{total}}.", { number: names.length - left.length, total: names.length }),
      ...left.slice(0, 20),
    ].join("\n"),
  );
}

async function awaitedNames(url: string): Promise<string[]> {
  const names: string[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page: StringPage = await fetchJSON(`${url}?limit=1000&cursor=${encodeURIComponent(cursor)}`);
    names.push(...page.items);
    cursor = page.next_cursor;
  }
  return names;
}
