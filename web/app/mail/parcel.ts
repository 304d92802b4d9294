// Reports as files and text, for the phone's own apps.
import { RequestError, request } from "../../shared/api";
import { authorisation, call } from "../account/server";
import { positionOf } from "../core";
import * as format from "../format";
import { Filing } from "../forms/filing";
import { pathOf, type Receipt } from "../outbox/receipt";
import type { Account, LocalReport } from "../storage/records";
import { readBytes } from "../storage/reports";
import { text } from "../text";

export interface Parcel {
  files: File[];
  /** Each report's values under their labels, without the private ones. */
  values: string;
}

export async function pack(reports: LocalReport[], account: Account): Promise<Parcel> {
  const [files, blocks] = [[] as File[], [] as string[]];
  for (const report of reports) {
    const own = await filesOf(report, account);
    const content = report.correction ?? report.text;
    const position = positionOf(report);
    const values = (await Filing.of(report, account)).publicValues(content);
    const lines = [
      content.title,
      format.moment(report.createdAt),
      ...values.map(([title, value]) => `${title}: ${value}`),
      position && `${text.place.title}: ${format.position(position)}`,
      content.description,
      own.map(({ name }) => name).join(", "),
    ];
    files.push(...own);
    blocks.push(lines.filter(Boolean).join("\n"));
  }
  return { files, values: blocks.join("\n\n") };
}

/** From the phone while it has them, and afterwards from the server. */
async function filesOf(report: LocalReport, { token }: Account): Promise<File[]> {
  const files: File[] = [];
  let receipt: Receipt | undefined;
  for (const [index, { id, name }] of report.photos.entries()) {
    let bytes = await readBytes("photos", id);
    if (!bytes) {
      receipt ??= await call<Receipt>(token, "GET", pathOf(report));
      const url = receipt.properties?.photos[index]?.original_url;
      if (!url) throw RequestError.unexpected();
      bytes = await (await request(url, { headers: authorisation(token) })).arrayBuffer();
    }
    // Browsers share only files whose type they are told.
    const extension = /\.(png|webp|heic|heif|avif)$/i.exec(name)?.[1]?.toLowerCase();
    files.push(new File([bytes], name, { type: `image/${extension ?? "jpeg"}` }));
  }
  return files;
}
