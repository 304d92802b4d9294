/** Reads one of the limits that the server writes into the page. */
export const limit = (name: "maxTitle" | "maxText" | "minPassword" | "maxVoiceSeconds" | "maxViews"): number =>
  Number(document.body.dataset[name]);
