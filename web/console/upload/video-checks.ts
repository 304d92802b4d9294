// Sorts out the videos that need not be sent. The limits are the uploader's `data-` attributes.
import { say } from "../../shared/say";
import { readVideo } from "../../shared/video-file";

/** The most that the moving part of a Live Photo takes, for a browser that cannot tell its length. */
const maxLivePhotoBytes = 10_000_000;

export interface Checked {
  file: File;
  /** Why the file is not sent. */
  omission?: { reason: string; isFault: boolean };
}

export function isVideo(file: File, limits: DOMStringMap): boolean {
  const types = limits.videoTypes?.split(",") ?? [];
  return types.some((type) => file.type === type || file.name.toLowerCase().endsWith(type));
}

/** Yields the photos first, because one video can take as long as a hundred of them. */
export async function* photosThenVideos(files: File[], limits: DOMStringMap): AsyncGenerator<Checked> {
  const photos = files.filter((file) => !isVideo(file, limits));
  for (const file of photos) {
    const reason = say("{{name}} is a document. Choose Add a PDF on the page of its report or job.", {
      name: file.name,
    });
    yield limits.videoTypes && file.type === "application/pdf"
      ? { file, omission: { reason, isFault: true } }
      : { file };
  }

  const [names, maxSeconds] = [new Set(photos.map(stem)), Number(limits.maxVideoSeconds)];
  for (const file of files.filter((candidate) => isVideo(candidate, limits))) {
    const seconds = await readVideo(file, (_, length) => length);
    const isShort = seconds ? seconds <= Number(limits.maxLivePhotoSeconds) : file.size <= maxLivePhotoBytes;

    const limit = `${Math.floor(maxSeconds / 60)}:${String(maxSeconds % 60).padStart(2, "0")}`;
    if (isShort && names.has(stem(file)) && (await file.slice(4, 12).text()) === "ftypqt  ")
      yield {
        file,
        omission: {
          reason: say("{{name}} is left out: it is part of a Live Photo.", { name: file.name }),
          isFault: false,
        },
      };
    else if (Math.floor(seconds ?? 0) > maxSeconds)
      yield {
        file,
        omission: {
          reason: say("{{name}} is longer than the limit of {{limit}} minutes.", { name: file.name, limit }),
          isFault: true,
        },
      };
    else yield { file };
  }
}

function stem(file: File): string {
  return file.name.replace(/\.[^.]*$/, "").toLowerCase();
}
