type Limit =
  | "maxTitle"
  | "maxText"
  | "minPassword"
  | "maxVoiceSeconds"
  | "maxVideoSeconds"
  | "maxVideoBytes"
  | "maxDocumentBytes"
  | "maxDocuments"
  | "maxViews"
  | "maxMarks"
  | "maxMarkText"
  | "maxJobNumber";

/** Reads one of the limits that the server writes into the page. */
export const limit = (name: Limit): number => Number(document.body.dataset[name]);

/** The types that a picker of photos accepts, as the server has written them into the page. */
export const pictureTypes = (): string | undefined => document.body.dataset.pictureTypes;

export const videoTypes = (): string | undefined => document.body.dataset.videoTypes;
