import { counting } from "./text";
import type { Verification } from "./verification";

export interface Verdict {
  tone: "good" | "fair" | "bad";
  title: string;
  detail: string;
}

export type KeyCheck = "not given" | "malformed" | "same" | "different";

/** Reads a pasted fingerprint, which may have capitals, colons and spaces. Returns undefined if it is none. */
export function parseFingerprint(pasted: string): string | undefined {
  const digits = pasted.toLowerCase().replace(/[\s:]/g, "");
  return /^[0-9a-f]{64}$/.test(digits) ? digits : undefined;
}

export function checkKey(pasted: string, fingerprint: string | undefined): KeyCheck {
  if (pasted.trim() === "") return "not given";
  const expected = parseFingerprint(pasted);
  if (!expected) return "malformed";
  return expected === fingerprint ? "same" : "different";
}

export function judge(found: Verification, key: KeyCheck): Verdict {
  if (!found.isIntact) return { tone: "bad", title: "The bundle does not verify", detail: reasons(found, key) };
  if (key === "different") {
    const detail = "Anyone can change a bundle and seal it again with a key of their own. Do not rely on this one.";
    return { tone: "bad", title: "The bundle is not sealed with the expected key", detail };
  }
  if (key === "malformed") {
    return { tone: "fair", title: "The key could not be compared", detail: "Correct or clear the fingerprint above." };
  }
  const title = "The bundle is intact";
  if (key === "same") return { tone: "good", title, detail: "Nothing has changed since the expected key sealed it." };
  const detail =
    "Nothing has changed since it was sealed, but anyone can seal a bundle. " +
    "To know who did, paste the operator's fingerprint above.";
  return { tone: "fair", title, detail };
}

function reasons({ isSealed, faults, photos }: Verification, key: KeyCheck): string {
  const invalid = photos.filter(({ signature }) => signature === "invalid").length;
  const sentences = [
    !isSealed && "Its seal is broken.",
    key === "different" && "It is not sealed with the expected key.",
    faults.length > 0 && `It differs from its manifest in ${counting(faults.length, "file")}.`,
    invalid > 0 && `The device's signature does not hold for ${counting(invalid, "photo")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
