import type { PathDraft } from "../../shared/api-types";
import { randomUUID } from "../../shared/uuid";
import { sign } from "../account/device-key";
import { sha256Of } from "../digest";
import { saveFile } from "../files/save-files";
import { FormModel } from "../forms/form-model";
import type { Stored } from "../state";
import { leadingPhotos, unsentAttachments } from "../storage/attachments";
import { readRecord } from "../storage/database";
import { isUnderWay } from "../storage/decisions";
import { FileGone, readFile } from "../storage/file-parts";
import { readPoints } from "../storage/paths";
import type { Account } from "../storage/records/account";
import type { Answer, LocalPath, LocalTask } from "../storage/records/fieldwork";
import type { Decision } from "../storage/records/jobs";
import type { LocalFile, LocalPhoto, LocalReport, ReportText } from "../storage/records/reports";
import { readBytes } from "../storage/reports";
import { readRecording } from "../storage/voice-notes";
import { draftOf, earlierPhotoID } from "./delivery";

/** What the server does not have yet. */
export interface UnsentWork {
  reports: LocalReport[];
  paths: LocalPath[];
  answers: { local: LocalTask; answer: Omit<Answer, "id"> & Partial<Answer> }[];
  decisions: Decision[];
}

export function unsentWork({ reports, paths, tasks, decisions }: Stored, project?: string): UnsentWork {
  const isWanted = (work: { project: string }): boolean => work.project === (project ?? work.project);
  const answers = tasks.filter(isWanted).flatMap((local) => {
    const { task, note = "" } = local;
    const linked = (all: (LocalReport | LocalPath)[], sent: string[]): string[] =>
      all.filter((work) => work.task === task.id && !sent.includes(work.id)).map(({ id }) => id);
    const answer = local.answer ?? {
      text: note,
      reports: linked(reports, task.reports),
      paths: linked(paths, task.paths),
    };
    return local.answer || answer.text || answer.reports.length + answer.paths.length > 0 ? { local, answer } : [];
  });
  return {
    reports: reports
      .filter(
        (report) =>
          isWanted(report) && (report.state !== "sent" || report.voiceNote || unsentAttachments(report).length > 0),
      )
      .reverse(),
    paths: paths.filter((path) => isWanted(path) && path.state !== "sent").reverse(),
    answers,
    decisions: decisions.filter((decision) => isWanted(decision) && isUnderWay(decision)),
  };
}

export const countOf = ({ reports, paths, answers, decisions }: UnsentWork): number =>
  reports.length + paths.length + answers.length + decisions.length;

/** Saves unsent work as one file for `trigpoint import`. docs/formats.md describes its format. */
export async function saveOutbox(account: Account, work: UnsentWork): Promise<void> {
  const [reports, paths]: [Blob[], Blob[]] = [[], []];
  for (const { id } of work.reports) reports.push(...(await reportEntry(id, work.reports, account)));
  for (const path of work.paths) paths.push(...(await pathEntry(path)));
  const answers = await Promise.all(work.answers.map(answerEntry));
  const reviews = work.decisions.map(reviewEntry);
  const savedAt = new Date().toISOString();
  const header = line({
    format: "trigpoint-outbox",
    version: 3,
    user: { id: account.user.id, name: account.user.name },
    saved_at: savedAt,
    reports: reports.length,
    paths: paths.length,
    answers: answers.length,
    reviews: reviews.length,
  });
  const file = new Blob([header, ...reports, ...paths, ...answers, ...reviews], { type: "application/octet-stream" });
  saveFile(file, `outbox-${savedAt.slice(0, 10)}.trigpoint`);
}

const line = (value: object): string => `${JSON.stringify(value)}\n`;

/** Lets a reviewer hand in one entry under the user's name. The Swift type `HandInPermit` has the signed texts. */
async function permitFor(
  subject: string,
  { project, userID }: { project: string; userID: string },
): Promise<string | undefined> {
  const { public_key, signature } = await sign(`hand in ${project} ${subject}`, userID);
  return signature && `${public_key} ${signature}`;
}

async function answerEntry({ local, answer }: UnsentWork["answers"][number]): Promise<string> {
  const { project, task, answer: sent } = local;
  const step = { id: randomUUID(), step: "provide", ...answer };
  const permit = sent && (await permitFor(`answer ${step.id} to ${task.id}`, local));
  return line({ project, answer: { task: task.id, task_name: task.name, is_draft: !sent, step }, permit });
}

const reviewEntry = ({ project, report, heading, id, action, text, version }: Decision): string =>
  line({ project, review: { report, heading, draft: { id, action, text, version } } });

/** Names the "before" photo of a report by its place in the file, if that photo is unsent too. */
function unsentEarlierPhoto({ beforeOwn, wasSubmitted }: LocalReport, unsent: LocalReport[]): object | undefined {
  if (wasSubmitted) return undefined;
  return unsent
    .map(({ id, photos }) => ({ report: id, photo: photos.findIndex((photo) => photo.id === beforeOwn) }))
    .find(({ photo }) => photo >= 0);
}

const describe = async (file: File): Promise<object> => ({
  name: file.name,
  sha256: await sha256Of(await file.arrayBuffer()),
  byte_count: file.size,
});

const partOf = ({ name, sha256, byteCount, capture }: LocalFile & Partial<LocalPhoto>): object => ({
  name,
  sha256,
  byte_count: byteCount,
  capture,
});

/** A Blob for each file, because the browser can move those out of memory. */
async function bytesOf(files: (LocalFile & Partial<LocalPhoto>)[]): Promise<Blob[] | undefined> {
  const blobs: Blob[] = [];
  try {
    for (const file of files) {
      const isPhoto = file.capture && !file.video;
      const bytes = await (isPhoto ? readBytes("photos", file.id) : readFile(file, ""));
      if (!bytes) return undefined;
      blobs.push(new Blob([bytes]));
    }
  } catch (error) {
    if (error instanceof FileGone) return undefined;
    throw error;
  }
  return blobs;
}

/** A report that has arrived has no photos here, but only what was to follow it. */
async function reportEntry(id: string, unsent: LocalReport[], account: Account): Promise<Blob[]> {
  const report = await readRecord("reports", id);
  if (!report) return [];
  const [photos, attachments] = [report.state === "sent" ? [] : leadingPhotos(report), unsentAttachments(report)];
  if (photos.length + attachments.length === 0 && !report.voiceNote) return [];
  const [first, last] = [await bytesOf(photos), await bytesOf(attachments)];
  if (!first || !last) {
    // Some of it has been sent or deleted in the meantime, so look again at what is left.
    const hasChanged = JSON.stringify(await readRecord("reports", id)) !== JSON.stringify(report);
    return hasChanged ? reportEntry(id, unsent, account) : [];
  }
  const text = await textToSave(report, account);
  const recording = await readRecording(report);
  const entry = line({
    project: report.project,
    draft:
      report.state === "sent" ? { id, ...text } : draftOf({ ...report, text, before: await earlierPhotoID(report) }),
    photos: photos.map((photo) => partOf({ ...photo, capture: undefined })),
    voice_note: recording && (await describe(recording)),
    videos: attachments.filter(({ video }) => video).map(partOf),
    documents: attachments.filter(({ video }) => !video).map(partOf),
    follows: unsentEarlierPhoto(report, unsent),
    permit: await permitFor(`report ${id}`, report),
  });
  return [new Blob([entry, ...first, recording ?? "", ...last])];
}

async function pathEntry({ id, name, project, userID }: LocalPath): Promise<Blob[]> {
  const draft: PathDraft = { name, points: await readPoints(id) };
  if (draft.points.length === 0) return [];
  const file = new File([JSON.stringify(draft)], "path.json");
  const permit = await permitFor(`path ${id}`, { project, userID });
  return [new Blob([line({ project, path: { id, file: await describe(file) }, permit }), file])];
}

/** The text to save for a report. A draft's values are normalised, or saved as typed if the rules cannot be loaded. */
async function textToSave(report: LocalReport, account: Account): Promise<ReportText> {
  if (report.state !== "draft") return report.correction ?? report.text;
  const formModel = await FormModel.of(report, account).catch(() => undefined);
  return formModel?.check(report.text).text ?? report.text;
}
