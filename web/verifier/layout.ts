/** The names in an evidence bundle, as in BundleLayout.swift. */
export const layout = {
  version: 1,
  description: "bundle.json",
  manifest: "manifest.sha256",
  manifestSignature: "manifest.sig",
  serverKey: "server-key.der",
  /** Matches a photo's original, and captures its folder. */
  original: /^(photos\/[^/]+\/)original\.[^/]*\/*$/,
  photo: { facts: "photo.json", record: "record.json", signature: "record.sig", deviceKey: "device-key.der" },
  timestampToken: /^timestamps\/[^/]+\.tsr$/,
};
