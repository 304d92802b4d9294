// Uploads a video or a document from the phone's storage, a chunk at a time.
import { sendFile } from "../../shared/tus";
import { api, authorisation } from "../account/server";
import { changeFile } from "../storage/attachments";
import { readRange } from "../storage/file-parts";
import type { Account } from "../storage/records/account";
import type { LocalFile } from "../storage/records/reports";
import { allReports, changeReport } from "../storage/reports";
import { hasSmallWork } from "./due";

/** Thrown to interrupt an upload, because a photo or other small work has become due. */
export class GaveWay extends Error {}

/** Resolves to the upload's URL once the server has all of the file. */
export async function uploadLargeFile(
  file: LocalFile,
  reportID: string,
  { token, user }: Account,
  onProgress: (bytes: number) => void,
): Promise<string | undefined> {
  let url = file.uploadURL;
  if (file.isUploaded) return url;
  const note = (values: Partial<LocalFile>): Promise<unknown> =>
    changeReport(reportID, (report) => changeFile(report, file.id, values));
  const slice = async (start: number, end: number): Promise<Blob> => {
    if ((await allReports()).some((report) => report.userID === user.id && hasSmallWork(report))) throw new GaveWay();
    return readRange(file.id, start, Math.min(end, file.byteCount));
  };
  await sendFile({
    endpoint: `${api}/uploads`,
    headers: authorisation(token),
    file: { size: file.byteCount, slice },
    fileName: file.name,
    url,
    onCreated: async (uploadURL) => {
      url = uploadURL;
      await note({ uploadURL });
    },
    onProgress,
  });
  await note({ isUploaded: true });
  return url;
}
