// Fakes a camera that looks at a scene, with each engine's way of turning pictures. A test calls `hold`.
// Turns are quarters, counter-clockwise from portrait.
const pose = { phone: 0, screen: 0 };
const view = document.createElement("canvas");

/** The scene as a picture that is upright when the phone is at `turns`: sky above earth, and a sun at the top left. */
function draw(canvas, turns, scale) {
  const [short, long] = [300 * scale, 400 * scale];
  Object.assign(canvas, turns % 2 ? { width: long, height: short } : { width: short, height: long });
  const context = canvas.getContext("2d");
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate(((pose.phone - turns) * Math.PI) / 2);
  context.scale(scale, scale);
  for (const [colour, ...box] of [
    ["#6af", -200, -200, 400, 200],
    ["#430", -200, 0, 400, 200],
    ["#ff0", -120, -120, 70, 70],
  ]) {
    context.fillStyle = colour;
    context.fillRect(...box);
  }
  return canvas;
}

// Both engines turn the live view to fit the screen, whose rotation may be locked.
window.sceneStream = () => {
  setInterval(() => draw(view, pose.screen, 1), 100);
  return draw(view, pose.screen, 1).captureStream();
};

window.hold = (phone, screen) => {
  Object.assign(pose, { phone, screen });
  Object.defineProperty(window, "orientation", { value: [0, 90, 180, -90][screen], configurable: true });
  const [beta, gamma] = [
    [80, 0],
    [0, -80],
    [-80, 0],
    [0, 80],
  ][phone];
  dispatchEvent(new DeviceOrientationEvent("deviceorientation", { alpha: 0, beta, gamma }));
};

const stillTurns = {
  // WebKit's AVVideoCaptureSource.mm never turns the still.
  webkit: () => 0,
  // Chromium's VideoCaptureCamera2.java turns it by the display's rotation.
  chromium: () => pose.screen,
  // An engine that turns it by gravity must not have it turned again.
  gravity: () => pose.phone,
};

window.ImageCapture = class {
  getPhotoCapabilities = async () =>
    window.engine in stillTurns ? { imageWidth: { max: 1200 }, imageHeight: { max: 900 } } : {};
  async takePhoto() {
    // Phones store a JPEG's pixels as the sensor lies, with an EXIF orientation that turns them.
    const isJPEG = window.stillType !== "image/png";
    const still = draw(document.createElement("canvas"), stillTurns[window.engine]() + (isJPEG ? 1 : 0), 3);
    const file = await new Promise((resolve) => still.toBlob(resolve, isJPEG ? "image/jpeg" : "image/png"));
    const start = "\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    const exif = Uint8Array.from(start, (byte) => byte.charCodeAt(0));
    return isJPEG ? new Blob([exif, file.slice(2)], { type: file.type }) : file;
  }
};
