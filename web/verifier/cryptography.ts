export async function sha256(bytes: Uint8Array): Promise<string> {
  return hexadecimal(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}

const hexadecimal = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The bytes before the coordinates in a SubjectPublicKeyInfo with a named curve and an uncompressed point. */
const preamble = "3059301306072a8648ce3d020106082a8648ce3d03010703420004";
const keyLength = preamble.length / 2 + 64;

/** Parses a P-256 key. It accepts only one DER form, so that one key cannot have two fingerprints. */
export async function parseKey(der: Uint8Array | undefined): Promise<CryptoKey | undefined> {
  if (der?.length !== keyLength || !hexadecimal(der).startsWith(preamble)) return undefined;
  const algorithm = { name: "ECDSA", namedCurve: "P-256" };
  return crypto.subtle.importKey("spki", der, algorithm, false, ["verify"]).catch(() => undefined);
}

/** Whether the key made the signature, which is in DER, of the message. */
export async function verifies(
  key: CryptoKey | undefined,
  der: Uint8Array | undefined,
  message: Uint8Array,
): Promise<boolean> {
  const signature = der && rawSignature(der);
  if (!key || !signature) return false;
  return crypto.subtle.verify({ name: "ECDSA", hash: "SHA-256" }, key, signature, message);
}

/** Converts DER to the 64 bytes r‖s that WebCrypto takes. Like OpenSSL, it accepts only the shortest encoding. */
function rawSignature(der: Uint8Array): Uint8Array | undefined {
  if (der[0] !== 0x30 || der[1] !== der.length - 2) return undefined;
  const raw = new Uint8Array(64);
  let at = 2;
  for (const end of [32, 64]) {
    const length = der[at + 1] ?? 0;
    const content = der.subarray(at + 2, at + 2 + length);
    const isPadded = content[0] === 0;
    const digits = content.subarray(isPadded ? 1 : 0);
    const needsPadding = (digits[0] ?? 0) >= 0x80;
    if (der[at] !== 0x02 || digits.length > 32 || isPadded !== needsPadding) return undefined;
    raw.set(digits, end - digits.length);
    at += 2 + length;
  }
  return at === der.length ? raw : undefined;
}
