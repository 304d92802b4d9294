import { RequestError, request } from "../../shared/api";
import type { Project, ReportDraft, ReportEdit } from "../../shared/api-types";
import { isSameValues } from "../../shared/field-values";
import { sendFile } from "../../shared/tus";
import { enrol } from "../account/device-key";
import { api, authorisation, call } from "../account/server";
import { consentIn, noteConsent } from "../consent/consents";
import { sendEntrant } from "../consent/entrant";
import { changeFile, leadingPhotos } from "../storage/attachments";
import { dropFileParts } from "../storage/file-parts";
import type { Account } from "../storage/records/account";
import type { LocalPhoto, LocalReport } from "../storage/records/reports";
import { allReports, changeReport, readBytes, storeThumbnail } from "../storage/reports";
import { uploadLargeFile } from "./large-upload";
import { applyReceipt, entryOf, pathOf, type Receipt } from "./receipt";
import { sendVoiceNote } from "./voice-delivery";

/** Thrown when the user deletes a report while it is being sent. */
export class ReportDeleted extends Error {}

/** The request's position fields. They state what the draft showed, so that the server cannot pick another position. */
function positionFields(report: LocalReport): ReportDraft {
  if (report.leavesPositionToServer) return {};
  const photo = report.photos.find(({ position }) => position);
  const shown = report.position ?? photo?.position;
  if (!shown || report.omitsPosition) return { without_position: true };
  const photoSource = photo?.method === "taken" ? JSON.parse(photo.capture.record).position_source : "exif";
  const { latitude, longitude } = shown;
  return { latitude, longitude, position_source: report.position?.source ?? photoSource };
}

/** Converts a report to the body of its API request. */
export function draftOf(report: LocalReport): ReportDraft {
  const photos = leadingPhotos(report);
  return {
    id: report.id,
    ...report.text,
    ...positionFields(report),
    captures: photos.map(({ capture }) => capture),
    place: report.place?.id,
    licence: report.licence,
    terms: report.terms,
    after: report.after,
    shot: report.shot,
    before: report.before,
    marks: photos.some(({ marks }) => marks?.length) ? photos.map(({ marks }) => marks ?? []) : undefined,
    retouches: photos.some(({ retouch }) => retouch) ? photos.map(({ retouch }) => retouch ?? {}) : undefined,
  };
}

/** The server's id of the photo that a report follows. It is settled by the first submission. */
export async function earlierPhotoID({ before, beforeOwn, wasSubmitted }: LocalReport): Promise<string | undefined> {
  if (before || !beforeOwn || wasSubmitted) return before;
  return (await allReports()).flatMap(({ photos }) => photos).find(({ id }) => id === beforeOwn)?.serverID;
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
    if (this.report.state === "waiting" && this.report.wasPutAway) await this.revertToDraftIfPublic();
    if (this.report.state === "waiting") {
      const keys = new Set(this.report.photos.flatMap(({ capture }) => capture.public_key ?? []));
      for (const key of keys) await enrol(key, this.report.project, this.account);
      await this.introduceEntrant();
      await this.uploadPhotos();
      await this.accept(await this.submit());
    }
    // The edit and the voice note are each tried even if the other fails.
    await this.sendCorrection().finally(() => sendVoiceNote(this.report, this.account));
  }

  /** Turns an automatically queued report back into a draft if its project has become public. */
  private async revertToDraftIfPublic(): Promise<void> {
    const { is_public } = await call<Project>(this.account.token, "GET", `/projects/${this.report.project}`);
    if (is_public === undefined) throw RequestError.unexpected();
    await this.save((report) => {
      if (is_public && report.wasPutAway && !report.wasSubmitted)
        Object.assign(report, { state: "draft", wasOpened: true, wasPutAway: undefined, failure: undefined });
    });
  }

  /** Sends the name and contact that go ahead of a contest's first entry. */
  private async introduceEntrant(): Promise<void> {
    const { account, report } = this;
    const project = account.projects.find(({ slug }) => slug === report.project);
    if (!report.entrant || !project) return;
    try {
      if (!consentIn(project, account).isEntrant) await sendEntrant(report.entrant, account, project);
    } catch (error) {
      if (!(error instanceof RequestError && error.isRefusal)) throw error;
      // The project may no longer be a contest. Whether it takes the entry is then decided on submitting.
      if (error.status !== 422) return;
      // Forgetting them makes the app ask again.
      await noteConsent(account.user.id, project, { entrant: undefined });
      throw error;
    }
  }

  /** Uploads the photos. A server error for one does not stop the others. */
  private async uploadPhotos(): Promise<void> {
    let serverError: RequestError | undefined;
    for (const photo of leadingPhotos(this.report).filter(({ isUploaded }) => !isUploaded)) {
      await this.upload(photo).catch((error: unknown) => {
        if (!(error instanceof RequestError && error.status >= 500)) throw error;
        serverError = error;
      });
    }
    if (serverError) throw serverError;
  }

  private async upload(photo: LocalPhoto): Promise<void> {
    const size = (photos: LocalPhoto[]): number => photos.reduce((sum, { byteCount }) => sum + byteCount, 0);
    const all = leadingPhotos(this.report);
    const done = size(all.filter(({ isUploaded }) => isUploaded));
    const onProgress = (sent: number): void => this.onProgress((done + sent) / size(all));
    const note = (values: Partial<LocalPhoto>): Promise<void> =>
      this.save((report) => changeFile(report, photo.id, values));
    if (photo.video) return note({ uploadURL: await uploadLargeFile(photo, this.report.id, this.account, onProgress) });

    const bytes = await readBytes("photos", photo.id);
    if (!bytes) throw new ReportDeleted();
    await sendFile({
      endpoint: `${api}/uploads`,
      headers: authorisation(this.account.token),
      file: new Blob([bytes]),
      fileName: photo.name,
      url: photo.uploadURL,
      onCreated: (uploadURL) => note({ uploadURL }),
      onProgress,
    });
    await note({ isUploaded: true });
  }

  private async submit(): Promise<Receipt> {
    const before = await earlierPhotoID(this.report);
    await this.save((report) => report.wasSubmitted || Object.assign(report, { wasSubmitted: true, before }));
    const uploads = leadingPhotos(this.report).map(({ uploadURL }) => uploadURL);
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
      // The id may be taken by this very report: imported from a saved outbox, or sent in another form by an older
      // release.
      const existing = error.code === "report_id_reused" && (await call<Receipt>(this.account.token, "GET", this.path));
      if (existing && this.matchesReport(existing)) return existing;
      throw error;
    }
  }

  private matchesReport(receipt: Receipt): boolean {
    const hasArrived = (photo: LocalPhoto): boolean => {
      const entry = entryOf(photo, this.report, receipt);
      return (entry?.video ?? entry)?.sha256 === photo.sha256;
    };
    return receipt.id === this.report.id && leadingPhotos(this.report).every(hasArrived);
  }

  /** Checks the receipt and marks the report as sent. Nothing else deletes an unsent photo's bytes automatically. */
  private async accept(receipt: Receipt): Promise<void> {
    if (!this.matchesReport(receipt)) throw RequestError.unexpected();
    for (const photo of leadingPhotos(this.report)) {
      await this.fetchMissingThumbnail(photo.id, entryOf(photo, this.report, receipt)?.thumbnail_url);
    }
    await this.save((report, stores) => {
      Object.assign(report, { state: "sent", failure: undefined, entrant: undefined, arrivedAt: Date.now() });
      applyReceipt(receipt, report);
      for (const photo of leadingPhotos(report)) {
        photo.heading ??= entryOf(photo, report, receipt)?.true_heading;
        if (photo.video) photo.video.isOnPhone = false;
        stores.photos.delete(photo.id);
        dropFileParts(photo.id, stores);
      }
    });
  }

  /** Fetches the server's thumbnail for a format that this browser cannot decode, such as HEIC. Failure is harmless. */
  private async fetchMissingThumbnail(photoID: string, url: string | undefined): Promise<void> {
    if (!url || (await readBytes("thumbnails", photoID))) return;
    await request(url, { cache: "no-store", headers: authorisation(this.account.token) })
      .then(async (response) => storeThumbnail(photoID, await response.arrayBuffer()))
      .catch(() => undefined);
  }

  private async sendCorrection(): Promise<void> {
    const { correction, text } = this.report;
    if (!correction) return;
    // Leave the values out unless they were edited here, because a reviewer may have corrected them.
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
      applyReceipt(receipt, report);
    });
  }

  private async save(change: Parameters<typeof changeReport>[1]): Promise<void> {
    const report = await changeReport(this.report.id, change);
    if (!report) throw new ReportDeleted();
    this.report = report;
  }
}
