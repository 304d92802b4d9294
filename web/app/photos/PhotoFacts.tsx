import type { CaptureRecord } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import * as format from "../format";
import { nameOf } from "../people/names";
import { stored } from "../state";
import type { LocalPhoto, LocalReport } from "../storage/records/reports";
import { text } from "../text";
import { Facts } from "../ui/Facts";

/** A photo, with the report that holds it. */
export interface ReportPhoto {
  photo: LocalPhoto;
  report: LocalReport;
}

/** When, where and how a photo was taken. On paper it also says whose it is, and gives its hash. */
export function PhotoFacts({ photo, report, isPrinted }: ReportPhoto & { isPrinted?: boolean }): JSX.Element {
  const { account, tasks } = stored.get();
  const { fix, position_source, tilt, taken_local }: Partial<CaptureRecord> = JSON.parse(photo.capture.record);
  const [words, labels] = [text.sheet, text.camera.readout];
  const age = fix?.age_s ?? 0;
  return (
    <Facts
      facts={[
        [words.project, isPrinted && account?.projects.find(({ slug }) => slug === report.project)?.name],
        [words.task, tasks.find(({ task }) => task.id === report.task)?.task.name],
        [words.author, isPrinted && account && nameOf(account.user)],
        // A file's own time has no zone that the phone could convert from.
        [text.report.method.taken, photo.method === "picked" && taken_local && format.moment(Date.parse(taken_local))],
        [text.report.method[photo.method], format.moment(photo.addedAt, isPrinted ? "long" : "medium")],
        [text.video.size, photo.video && format.fileSize(photo.byteCount)],
        [text.place.title, photo.position ? format.position(photo.position) : text.place.none],
        [words.source, valueIn(words.sources, position_source ?? "")],
        [labels.accuracy, fix && `±${format.length(fix.accuracy_m)}`],
        [words.age, age >= 1 && format.age(age)],
        [labels.altitude, fix?.altitude !== undefined && format.height(fix.altitude)],
        [labels.azimuth, photo.heading !== undefined && format.angle(photo.heading)],
        [labels.tilt, typeof tilt === "number" && format.angle(tilt)],
        [text.report.note, isPrinted && report.text.description],
        [words.signature, photo.capture.signature ? words[isPrinted ? "signed" : "isSigned"] : text.report.unsigned],
        ["SHA-256", isPrinted && photo.sha256],
      ]}
    />
  );
}
