import { RequestError } from "../../shared/api";
import type { VoiceNote } from "../../shared/api-types";
import { sendFile } from "../../shared/tus";
import { api, authorisation, call } from "../account/server";
import { sha256Of } from "../digest";
import type { Account } from "../storage/records/account";
import type { LocalReport, LocalVoiceNote } from "../storage/records/reports";
import { changeReport } from "../storage/reports";
import { dropRecording, readRecording } from "../storage/voice-notes";
import { pathOf } from "./receipt";

/** Sends the waiting voice note of a sent report. Its bytes are deleted only once the server confirms their hash. */
export async function sendVoiceNote(report: LocalReport, { token }: Account): Promise<void> {
  const note = report.voiceNote;
  const file = note?.state === "waiting" && (await readRecording(report));
  if (!note || !file) return;

  // It may have been deleted, recorded again or lengthened meanwhile.
  const isSame = ({ voiceNote }: LocalReport): boolean =>
    voiceNote?.id === note.id && voiceNote.partCount === note.partCount;
  const remember = (values: Partial<LocalVoiceNote>): Promise<unknown> =>
    changeReport(report.id, (now) => isSame(now) && Object.assign(now.voiceNote ?? {}, values));

  try {
    let url = note.uploadURL;
    await sendFile({
      endpoint: `${api}/uploads`,
      headers: authorisation(token),
      file,
      fileName: file.name,
      url,
      onCreated: async (uploadURL) => {
        url = uploadURL;
        await remember({ uploadURL });
      },
      onProgress: () => undefined,
    });
    const path = `${pathOf(report)}/voice-note?upload=${url?.split("/").pop()}`;
    const receipt = await call<VoiceNote | undefined>(token, "PUT", path);
    if (receipt?.sha256 !== (await sha256Of(await file.arrayBuffer()))) throw RequestError.unexpected();
    await changeReport(report.id, (now, stores) => {
      if (now.outcome) now.outcome.voice_note = receipt;
      if (isSame(now)) dropRecording(now, stores);
      if (!now.correction) now.failure = undefined;
    });
  } catch (error) {
    if (!(error instanceof RequestError && error.isRefusal)) throw error;
    await remember({ state: "refused", failure: error.record });
    await changeReport(report.id, (now) => now.correction || Object.assign(now, { failure: undefined }));
  }
}
