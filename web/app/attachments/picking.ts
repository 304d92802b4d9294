import { text } from "../text";

/** Takes picked files in turn. Resolves to a sentence for each that was not taken. */
export async function takeEach(files: File[], take: (file: File) => Promise<string | undefined>): Promise<string[]> {
  const complaints: string[] = [];
  for (const file of files) {
    const complaint = await take(file).catch(() => text.attachments.notStored);
    if (complaint) complaints.push(`${file.name}: ${complaint}`);
  }
  return complaints;
}
