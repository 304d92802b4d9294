import { RequestError, request } from "../../shared/api";
import type { Project, ReportDraft, ReportEdit } from "../../shared/api-types";
import { isSameValues } from "../../shared/field-values";
import { sendFile } from "../../shared/tus";
import { enrol } from "../account/device-key";
import { api, authorisation, call } from "../account/server";
import type { Account, LocalPhoto, LocalReport } from "../storage/records";
import { changeReport, readBytes, storeThumbnail } from "../storage/reports";
import { adopt, pathOf, type Receipt } from "./receipt";
import { sendVoiceNote } from "./voice-delivery";

/** The user deleted the report while it was being sent. */
export class Withdrawn extends Error {}

/** The position that the draft showed, spelled out, so that the server cannot prefer one that the phone did not see. */
function whereabouts(report: LocalReport): ReportDraft {
  if (report.leavesPositionToServer) return {};
  const photo = report.photos.find(({ position }) => position);
  const shown = report.position ?? photo?.position;
  if (!shown || report.omitsPosition) return { without_position: true };
  const photoSource = photo?.method === "taken" ? JSON.parse(photo.capture.record).position_source : "exif";
  const { latitude, longitude } = shown;
  return { latitude, longitude, position_source: report.position?.source ?? photoSource };
}

/** The report as the API takes it. */
export function draftOf(report: LocalReport): ReportDraft {
  return {
    id: report.id,
    ...report.text,
    ...whereabouts(report),
    captures: report.photos.map(({ capture }) => capture),
    place: report.place?.id,
    licence: report.licence,
    after: report.after,
    retouches: report.photos.some(({ retouch }) => retouch)
      ? report.photos.map(({ retouch }) => retouch ?? {})
      : undefined,
  };
}

/** One attempt to send one report. Each step is stored before the next relies on it, and each can be repeated. */
export class Delivery {
  private readonly path: string;

  constructor(
    private report: LocalReport,
    private readonly account: Account,
    private readonly onProgress: (fraction: number) => void,
  ) {
    this.path = pathOf(report);
  }

  async run(): Promise<void> {
    if (this.report.state === "waiting" && this.report.wasPutAway) await this.keepBackIfPublic();
    if (this.report.state === "waiting") {
      const keys = new Set(this.report.photos.flatMap(({ capture }) => capture.public_key ?? []));
      for (const key of keys) await enrol(key, this.report.project, this.account);
      await this.uploadPhotos();
      await this.accept(await this.submit());
    }
    // Neither is kept back by the other's failure.
    await this.sendCorrection().finally(() => sendVoiceNote(this.report, this.account));
  }

  /** The project may have become public since the phone last heard of it. */
  private async keepBackIfPublic(): Promise<void> {
    const { is_public } = await call<Project>(this.account.token, "GET", `/projects/${this.report.project}`);
    if (is_public === undefined) throw RequestError.unexpected();
    await this.save((report) => {
      if (is_public && report.wasPutAway && !report.wasSubmitted)
        Object.assign(report, { state: "draft", wasOpened: true, wasPutAway: undefined, failure: undefined });
    });
  }

  /** A server error over one photo does not keep the others back. */
  private async uploadPhotos(): Promise<void> {
    let hitch: RequestError | undefined;
    for (const photo of this.report.photos.filter(({ isUploaded }) => !isUploaded)) {
      await this.upload(photo).catch((error: unknown) => {
        if (!(error instanceof RequestError && error.status >= 500)) throw error;
        hitch = error;
      });
    }
    if (hitch) throw hitch;
  }

  private async upload(photo: LocalPhoto): Promise<void> {
    const bytes = await readBytes("photos", photo.id);
    if (!bytes) throw new Withdrawn();
    const size = (photos: LocalPhoto[]): number => photos.reduce((sum, { byteCount }) => sum + byteCount, 0);
    const done = size(this.report.photos.filter(({ isUploaded }) => isUploaded));
    const note = (values: Partial<LocalPhoto>): Promise<void> =>
      this.save(({ photos }) => Object.assign(photos.find(({ id }) => id === photo.id) ?? {}, values));
    await sendFile({
      endpoint: `${api}/uploads`,
      headers: authorisation(this.account.token),
      file: new Blob([bytes]),
      fileName: photo.name,
      url: photo.uploadURL,
      onCreated: (uploadURL) => note({ uploadURL }),
      onProgress: (sent) => this.onProgress((done + sent) / size(this.report.photos)),
    });
    await note({ isUploaded: true });
  }

  private async submit(): Promise<Receipt> {
    await this.save((report) => Object.assign(report, { wasSubmitted: true }));
    const uploads = this.report.photos.map(({ uploadURL }) => uploadURL);
    const body = { ...draftOf(this.report), uploads, sent_at: new Date().toISOString() };
    try {
      return await call(this.account.token, "PUT", this.path, body);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.code === "upload_unavailable") {
        await this.save(({ photos }) => {
          for (const photo of photos) photo.isUploaded = false;
        });
      }
      // Someone may have imported it from a saved outbox, or an earlier release have put it in other words.
      const existing = error.code === "report_id_reused" && (await call<Receipt>(this.account.token, "GET", this.path));
      if (existing && this.isProof(existing)) return existing;
      throw error;
    }
  }

  private isProof({ id, properties }: Receipt): boolean {
    return (
      id === this.report.id &&
      this.report.photos.every(({ sha256 }, index) => properties?.photos[index]?.sha256 === sha256)
    );
  }

  /** The only place where the phone lets go of a photo by itself. */
  private async accept(receipt: Receipt): Promise<void> {
    if (!this.isProof(receipt)) throw RequestError.unexpected();
    for (const [index, { id }] of this.report.photos.entries()) {
      await this.borrowThumbnail(id, receipt.properties?.photos[index]?.thumbnail_url);
    }
    await this.save((report, stores) => {
      Object.assign(report, { state: "sent", failure: undefined });
      adopt(receipt, report);
      for (const [index, photo] of report.photos.entries()) {
        photo.heading ??= receipt.properties?.photos[index]?.capture?.heading ?? undefined;
        stores.photos.delete(photo.id);
      }
    });
  }

  /** For a format that this browser cannot show, such as HEIC. Failing costs only the picture in the list. */
  private async borrowThumbnail(photoID: string, url: string | undefined): Promise<void> {
    if (!url || (await readBytes("thumbnails", photoID))) return;
    await request(url, { cache: "no-store", headers: authorisation(this.account.token) })
      .then(async (response) => storeThumbnail(photoID, await response.arrayBuffer()))
      .catch(() => undefined);
  }

  private async sendCorrection(): Promise<void> {
    const { correction, text } = this.report;
    if (!correction) return;
    // Values that were not edited here are left out, because a reviewer may have mended them.
    const isKept = correction.form === text.form && isSameValues(correction.fields, text.fields);
    const fields = isKept ? undefined : correction.fields;
    const edit: ReportEdit = {
      title: correction.title,
      description: correction.description,
      form: fields && correction.form,
      fields,
    };
    const receipt = await call<Receipt>(this.account.token, "PATCH", this.path, edit);
    if (receipt.id !== this.report.id) throw RequestError.unexpected();
    await this.save((report) => {
      Object.assign(report, { text: correction, failure: undefined });
      // It may have been edited once more meanwhile.
      if (JSON.stringify(report.correction) === JSON.stringify(correction)) report.correction = undefined;
      adopt(receipt, report);
    });
  }

  private async save(change: Parameters<typeof changeReport>[1]): Promise<void> {
    const report = await changeReport(this.report.id, change);
    if (!report) throw new Withdrawn();
    this.report = report;
  }
}
