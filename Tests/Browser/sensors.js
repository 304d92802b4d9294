// Fakes a phone's GPS. A test changes `window.receiver`; null is a receiver with no fix.
window.receiver = { latitude: 52.375, longitude: 4.875, accuracy: 4, altitude: 12, age: 0, north: 0 };

const fix = () => {
  const { age, north, isFrozen, isResting, ...coords } = window.receiver;
  window.receiver.latitude += north / 111_195;
  if (isFrozen) window.frozenTime ??= Date.now() - age;
  return { coords, timestamp: isFrozen ? window.frozenTime : Date.now() - age };
};

// A resting phone reports once when its provider starts. While a watch runs, further requests only wait for its next
// fix: `Geolocation::startRequest` in WebKit's Geolocation.cpp, and `StartUpdating` in Chromium's geolocation.cc.
const watches = new Map();
const waiting = [];
let hasReported = false;
let watchCount = 0;
setInterval(() => {
  if (watches.size + waiting.length === 0 || !window.receiver || (window.receiver.isResting && hasReported)) return;
  hasReported = true;
  const position = fix();
  for (const onFix of [...watches.values(), ...waiting.splice(0)]) onFix(position);
}, 200);

Object.assign(navigator.geolocation, {
  watchPosition(onFix) {
    if (watches.size === 0) hasReported = false;
    watches.set(++watchCount, onFix);
    return watchCount;
  },
  clearWatch: (id) => watches.delete(id),
  getCurrentPosition: (onFix) => watches.size > 0 && waiting.push(onFix),
});

window.cameraRequests = [];
window.cameraTracks = [];
const openCamera = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (constraints) => {
  window.cameraRequests.push(constraints);
  const stream = await (window.sceneStream?.() ?? openCamera(constraints));
  window.cameraTracks.push(...stream.getVideoTracks());
  return stream;
};
