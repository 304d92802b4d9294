// Turns reports into files and text for the phone's share sheet.

import { RequestError, request } from "../../shared/api";
import { authorisation, call } from "../account/server";
import { positionOf } from "../core";
import * as format from "../format";
import { FormModel } from "../forms/form-model";
import { entryOf, pathOf, type Receipt } from "../outbox/receipt";
import { isStill } from "../storage/attachments";
import type { Account } from "../storage/records/account";
import type { LocalReport } from "../storage/records/reports";
import { readBytes } from "../storage/reports";
import { text } from "../text";

export interface SharedFiles {
  files: File[];
  /** Each report's values under their labels, without the private ones. */
  values: string;
}

export async function collectFiles(reports: LocalReport[], account: Account): Promise<SharedFiles> {
  const [files, blocks] = [[] as File[], [] as string[]];
  for (const report of reports) {
    const own = await filesOf(report, account);
    const content = report.correction ?? report.text;
    const position = positionOf(report);
    const values = (await FormModel.of(report, account)).publicValues(content);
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

/** A report's original photos, from the phone if it still has them, otherwise from the server. */
async function filesOf(report: LocalReport, { token }: Account): Promise<File[]> {
  const files: File[] = [];
  let receipt: Receipt | undefined;
  for (const photo of report.photos.filter(isStill)) {
    const { id, name } = photo;
    let bytes = await readBytes("photos", id);
    if (!bytes) {
      receipt ??= await call<Receipt>(token, "GET", pathOf(report));
      const url = entryOf(photo, report, receipt)?.original_url;
      if (!url) throw RequestError.unexpected();
      bytes = await (await request(url, { headers: authorisation(token) })).arrayBuffer();
    }
    // Browsers share only files that have a media type.
    const extension = /\.(png|webp|heic|heif|avif)$/i.exec(name)?.[1]?.toLowerCase();
    files.push(new File([bytes], name, { type: `image/${extension ?? "jpeg"}` }));
  }
  return files;
}
