// Fakes a phone's GPS. A test changes `window.receiver`; null is a receiver with no fix.
window.receiver = { latitude: 52.375, longitude: 4.875, accuracy: 4, altitude: 12, age: 0, north: 0 };

const fix = () => {
  const { age, north, isFrozen, ...coords } = window.receiver;
  window.receiver.latitude += north / 111_195;
  if (isFrozen) window.frozenTime ??= Date.now() - age;
  return { coords, timestamp: isFrozen ? window.frozenTime : Date.now() - age };
};

Object.assign(navigator.geolocation, {
  watchPosition: (onFix) => setInterval(() => window.receiver && onFix(fix()), 200),
  clearWatch: (id) => clearInterval(id),
  getCurrentPosition: () => undefined,
});

window.cameraRequests = [];
const openCamera = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (constraints) => {
  window.cameraRequests.push(constraints);
  return openCamera(constraints);
};
