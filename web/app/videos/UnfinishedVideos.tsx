import { saveFiles } from "../files/save-files";
import { readAll } from "../storage/database";
import { dropIncomingFile, readFile } from "../storage/file-parts";
import { text } from "../text";
import { useLoaded } from "../ui/hooks";
import { Notice } from "../ui/Notice";
import { recoverIncomingFiles } from "./store-video";

/** Finishes what was being recorded when the app was killed. It shows only if that fails, as on a full phone. */
export function UnfinishedVideos({ userID }: { userID: string }): JSX.Element | null {
  const { error, reload } = useLoaded(() => recoverIncomingFiles(userID), userID);
  if (!error) return null;
  const own = async (): Promise<{ id: string; name: string; type: string }[]> =>
    (await readAll("incomingFiles")).flatMap(({ id, recording, ...file }) =>
      recording && file.userID === userID ? { id, name: recording.observation.name, type: recording.mediaType } : [],
    );
  const save = async (): Promise<void> =>
    saveFiles(await Promise.all((await own()).map((file) => readFile(file, file.type))));
  const remove = async (): Promise<void> => {
    for (const { id, name } of await own())
      if (confirm(text.attachments.confirmDelete({ name }))) await dropIncomingFile(id);
  };
  return (
    <Notice
      isUrgent
      message={text.video.unfinished}
      actions={{ [text.tryAgain]: reload, [text.unstored.save]: save, [text.report.delete]: remove }}
    />
  );
}
