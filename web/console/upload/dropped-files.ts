/** The files of a drop, with the wanted ones of dropped folders. Call it during the event: the data is gone afterwards. */
export async function droppedFiles(data: DataTransfer, isWanted: (file: File) => boolean): Promise<File[]> {
  const found = [...data.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesBelow(entry).then((files) => files.filter(isWanted)) : [item.getAsFile()];
  });
  return (await Promise.all(found)).flat().filter((file): file is File => file !== null);
}

async function filesBelow(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];

  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    // A folder is listed in batches, until an empty one.
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesBelow(child)));
  }
}
