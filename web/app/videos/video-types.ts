const types = [
  ["mp4", "video/mp4"],
  ["m4v", "video/mp4"],
  ["mov", "video/quicktime"],
  ["webm", "video/webm"],
] as const;

type Named = Pick<File, "name" | "type">;

/** A video's media type, and a name whose ending tells the server that it is one. Undefined for any other file. */
export function videoTypeOf({ name, type }: Named): { name: string; mediaType: string } | undefined {
  const named = types.find(([ending]) => name.toLowerCase().endsWith(`.${ending}`));
  if (named) return { name, mediaType: named[1] };
  const typed = types.find(([, mediaType]) => mediaType === type);
  return typed && { name: `${name}.${typed[0]}`, mediaType: type };
}

/** Whether a picked file is meant as a video, even one of a type that cannot be taken. */
export const isVideo = (file: Named): boolean => file.type.startsWith("video/") || videoTypeOf(file) !== undefined;
