// Fakes the browser's APIs for an external GNSS receiver. A test sets `window.gnss`.
window.gnss = { isOn: true, service: "6e400001-b5a3-f393-e0a9-e50e24dcca9e", more: [] };

const sentence = (text) => {
  const sum = [...text].reduce((bits, letter) => bits ^ letter.charCodeAt(0), 0);
  return `$${text}*${sum.toString(16).padStart(2, "0")}\r\n`;
};

/** Every second, in pieces of 20 bytes with binary data before them, until it is switched off. */
const speak = (deliver, onEnd) => {
  const timer = setInterval(() => {
    if (!gnss.isOn) return onEnd(clearInterval(timer));
    const time = new Date().toISOString().slice(11, 19).replaceAll(":", "");
    const lines = [`GNGGA,${time},5230.0000,N,00445.0000,E,4,17,0.6,3.5,M,46,M,,`, ...gnss.more];
    const bytes = [0xb5, 0x62, 0x24, 0, ...new TextEncoder().encode(lines.map(sentence).join(""))];
    for (let start = 0; start < bytes.length; start += 20) deliver(new Uint8Array(bytes.slice(start, start + 20)));
  }, 1000);
  return timer;
};
const requireOn = () => {
  if (!gnss.isOn) throw new DOMException("Out of range.", "NetworkError");
};

const source = {
  properties: { notify: true },
  startNotifications: async () =>
    speak(
      (bytes) => Object.assign(source, { value: new DataView(bytes.buffer) }).oncharacteristicvaluechanged(),
      () => device.ongattserverdisconnected?.(),
    ),
};
const services = async () => [{ uuid: gnss.service, getCharacteristics: async () => [{ properties: {} }, source] }];
const device = {
  id: "7",
  name: "Rover 7",
  gatt: { connect: async () => requireOn() ?? { getPrimaryServices: services }, disconnect() {} },
};
const port = {
  getInfo: () => ({ usbVendorId: 1 }),
  async open({ baudRate }) {
    requireOn();
    const garble = (bytes) => bytes.map((byte) => (baudRate === 115_200 ? byte : byte ^ 0x55));
    let timer;
    port.readable = new ReadableStream({
      start(stream) {
        timer = speak(
          (bytes) => stream.enqueue(garble(bytes)),
          () => stream.close(),
        );
      },
      cancel: () => clearInterval(timer),
    });
  },
  close: async () => Object.assign(port, { readable: null }),
};

Object.defineProperties(navigator, {
  bluetooth: { value: { requestDevice: async () => device, getDevices: async () => [device] } },
  serial: { value: { requestPort: async () => port, getPorts: async () => [port] } },
});
