/** Why a file gets no verdict, in words for the auditor. */
export class Refusal extends Error {}

export const notWhole = (): Refusal =>
  new Refusal("It is not a whole ZIP file. It may have been cut short while it was downloaded or copied.");

/** Refuses a bundle that may be sound, so that a browser's limit is never taken for tampering. */
export const beyondThisPage = (reason: string): Refusal =>
  new Refusal(`${reason} That says nothing against the bundle: check it with “trigpoint verify”.`);
