import { find } from "../shared/dom";

/** Says so if the browser shows no picture, which it cannot until the server has made its copy. */
export function explainSilentPlayer(root: HTMLElement): void {
  const [video, note] = [find(root, "video", HTMLVideoElement), find(root, "[role=status]", HTMLElement)];
  video.lastElementChild?.addEventListener("error", () => note.toggleAttribute("hidden", false));
  // A browser that lacks the picture's codec plays the sound alone.
  video.addEventListener("loadedmetadata", () => note.toggleAttribute("hidden", video.videoWidth > 0));
}
