const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Decodes a file's name. It is normalised because Swift takes both spellings of “é” for one name. */
export const decodeName = (bytes: Uint8Array): string => decoder.decode(bytes).normalize();

/** Spells out the characters with which a name could hide or reorder the text around it. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);

export const counting = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
