/** The server writes these into the page. */
export const limit = (name: "maxTitle" | "maxText" | "minPassword" | "maxVoiceSeconds" | "maxViews"): number =>
  Number(document.body.dataset[name]);
