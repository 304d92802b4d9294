// Makes Chromium behave as WebKit does on an iPhone. Each rule names its source in WebKit.

// UserMediaPermissionRequestManagerProxy.cpp: after a minute without capture, a grant holds only for a call from a tap.
window.cameraDialogs = 0;
let captureEndedAt;
const stopTrack = MediaStreamTrack.prototype.stop;
MediaStreamTrack.prototype.stop = function () {
  captureEndedAt = Date.now();
  stopTrack.call(this);
};
const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (constraints) => {
  const isIdle = Date.now() - captureEndedAt > 60_000 && window.event?.type !== "click";
  if (captureEndedAt === undefined || isIdle) window.cameraDialogs += 1;
  return getUserMedia(constraints);
};

// AVVideoCaptureSource.mm: an interruption, such as a call, mutes the track. It does not end.
window.interruptCamera = (isInterrupted) => {
  const track = window.cameraTracks.at(-1);
  Object.defineProperty(track, "muted", { value: isInterrupted, configurable: true });
  track.dispatchEvent(new Event(isInterrupted ? "mute" : "unmute"));
};

// WebCoreMotionManager.mm: without a valid heading, it sends the heading 0 and the accuracy -1.
window.pointCompass = (heading) => {
  const event = new DeviceOrientationEvent("deviceorientation", { alpha: 17, beta: 90, gamma: 0 });
  dispatchEvent(
    Object.assign(event, { webkitCompassHeading: heading ?? 0, webkitCompassAccuracy: heading === null ? -1 : 10 }),
  );
};

// WakeLock.cpp: the first lock of a document needs a tap just before it.
window.wakeLocks = 0;
let [tappedAt, hasHadLock] = [Number.NEGATIVE_INFINITY, false];
addEventListener("click", () => (tappedAt = performance.now()), true);
const wasJustTapped = () => performance.now() - tappedAt < (window.tapMilliseconds ?? 5000);
const refusal = () => new DOMException("Permission was denied", "NotAllowedError");
navigator.wakeLock.request = async () => {
  if (window.isSavingPower || !(hasHadLock || wasJustTapped())) throw refusal();
  hasHadLock = true;
  window.wakeLocks += 1;
  return { release: async () => (window.wakeLocks -= 1) };
};

// Navigator.cpp: the share sheet needs a tap just before it too.
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files = [] }) => {
  if (!wasJustTapped()) throw refusal();
  window.shared.push(files);
};

// An app on the home screen is reported to ignore a download link, and no browser says whether a file was saved.
if (localStorage.getItem("is-on-home-screen")) {
  const match = matchMedia.bind(window);
  window.matchMedia = (query) => (query.includes("standalone") ? { matches: true } : match(query));
  HTMLAnchorElement.prototype.click = () => undefined;
}
