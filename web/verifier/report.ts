// Draws a result. Whatever comes from the bundle is only ever added as text.

import { create } from "../shared/dom";
import { counting, printable } from "./text";
import type { Verdict } from "./verdict";
import type { Photo, Signature, Verification } from "./verification";

interface Row {
  file: string;
  remark: string;
  tone: Verdict["tone"];
}

/** The worst comes first, which is the order in which photos are listed. */
const remarks: Record<Signature, Omit<Row, "file">> = {
  invalid: { remark: "Its device's signature does not hold", tone: "bad" },
  revoked: { remark: "Signed by a device that had been revoked", tone: "fair" },
  unrecognised: { remark: "Signed by a key that the project did not know", tone: "fair" },
  unsigned: { remark: "No device signed it", tone: "fair" },
  valid: { remark: "Signed by an enrolled device", tone: "good" },
};
const faultWords = { altered: "Altered", removed: "Removed", added: "Added" };
const rowsAtOnce = 100;

export function drawVerdict({ tone, title, detail }: Verdict, fileName: string): HTMLElement {
  const parts = [create("h2", {}, title), create("p", {}, printable(detail)), create("code", {}, printable(fileName))];
  return create("div", { className: `verdict ${tone}` }, ...parts);
}

export function drawReport(found: Verification): HTMLElement[] {
  const faults = found.faults.map(({ file, kind }): Row => ({ file, remark: faultWords[kind], tone: "bad" }));
  const photos = Object.entries(remarks).flatMap(([signature, remark]) =>
    found.photos.filter((photo) => photo.signature === signature).map(({ file }) => ({ file, ...remark })),
  );
  const allMatch = found.isSealed
    ? "No file was altered, removed or added."
    : "The files match the manifest, but without its seal that shows nothing.";
  const files = faults.length > 0 ? "These differ from the manifest." : allMatch;
  return [
    section("Seal", ...drawSeal(found)),
    section("Files", create("p", {}, files), ...drawRows(faults)),
    section("Photos", create("p", {}, photoTotal(found.photos)), ...drawRows(photos)),
    section("Timestamps", create("p", {}, timestampNote(found.timestampCount))),
  ];
}

function section(title: string, ...parts: HTMLElement[]): HTMLElement {
  return create("section", { className: "panel", id: title.toLowerCase() }, create("h2", {}, title), ...parts);
}

function drawSeal({ fingerprint, isSealed, fileCount }: Verification): HTMLElement[] {
  const key = fingerprint ? create("code", {}, fingerprint) : "none; server-key.der is missing or altered";
  const seal = isSealed
    ? `That key signed the manifest of ${counting(fileCount, "file")}.`
    : "The seal is broken: manifest.sha256, manifest.sig or server-key.der was altered.";
  return [create("p", {}, "Server key fingerprint: ", key), create("p", {}, seal)];
}

function photoTotal(photos: Photo[]): string {
  const count = (wanted: Signature): string =>
    photos.filter(({ signature }) => signature === wanted).length.toLocaleString("en");
  return `${counting(photos.length, "photo")}: ${count("valid")} signed by an enrolled device, ${count("unsigned")} unsigned.`;
}

function timestampNote(count: number): string {
  if (count === 0) return "The bundle has no timestamp tokens.";
  const total = counting(count, "timestamp token");
  return `The bundle has ${total}. This page does not check timestamps: “trigpoint verify” or openssl does.`;
}

/** Draws a list that grows on request, because a bundle can have more files than a page can lay out. */
function drawRows(rows: Row[]): HTMLElement[] {
  if (rows.length === 0) return [];
  const list = create("ul", { className: "files" });
  const more = create("button", { className: "button more", type: "button" });
  const extend = (): void => {
    for (const { file, remark, tone } of rows.slice(list.children.length, list.children.length + rowsAtOnce)) {
      list.append(create("li", {}, create("code", {}, printable(file)), create("span", { className: tone }, remark)));
    }
    const left = rows.length - list.children.length;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    more.hidden = left === 0;
  };
  more.addEventListener("click", extend);
  extend();
  return [list, more];
}
