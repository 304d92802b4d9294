// Bluetooth and serial connections to a GNSS receiver. Both only deliver bytes.
import type { KnownReceiver } from "../storage/records/account";
import { text } from "../text";

export interface Connection {
  known: KnownReceiver;
  /** Opens the connection. `onEnd` is called if it later breaks. */
  open(onBytes: (bytes: Uint8Array) => void, onEnd: () => void): Promise<void>;
  close(): void;
}

/** The Bluetooth services: Nordic's UART service, and the one that many serial modules use. */
const services = ["6e400001-b5a3-f393-e0a9-e50e24dcca9e", "0000fff0-0000-1000-8000-00805f9b34fb"];

export const supportedKinds = (): KnownReceiver["kind"][] =>
  (["bluetooth", "serial"] as const).filter((kind) => navigator[kind]);

/** Opens the browser's device chooser. It lists every device, because many receivers do not advertise their service. */
export async function chooseConnection(kind: KnownReceiver["kind"], baudRate: number): Promise<Connection | undefined> {
  if (kind === "serial") return navigator.serial && serialConnection(await navigator.serial.requestPort(), baudRate);
  return (
    navigator.bluetooth &&
    bluetoothConnection(await navigator.bluetooth.requestDevice({ acceptAllDevices: true, optionalServices: services }))
  );
}

/** The connection to a paired receiver, or undefined if the browser has not kept its permission. */
export async function rememberedConnection({
  kind,
  id,
  baudRate = 9600,
}: KnownReceiver): Promise<Connection | undefined> {
  const connections =
    kind === "serial"
      ? (await navigator.serial?.getPorts())?.map((port) => serialConnection(port, baudRate))
      : (await navigator.bluetooth?.getDevices?.())?.map(bluetoothConnection);
  return connections?.find(({ known }) => known.id === id);
}

function bluetoothConnection(device: BluetoothDevice): Connection {
  return {
    known: { kind: "bluetooth", id: device.id, name: device.name ?? "Bluetooth" },
    async open(onBytes, onEnd) {
      const server = await device.gatt.connect();
      for (const service of await server.getPrimaryServices()) {
        const source =
          services.includes(service.uuid) &&
          (await service.getCharacteristics()).find(({ properties }) => properties.notify);
        if (!source) continue;
        source.oncharacteristicvaluechanged = () => {
          if (source.value)
            onBytes(new Uint8Array(source.value.buffer, source.value.byteOffset, source.value.byteLength));
        };
        device.ongattserverdisconnected = onEnd;
        return void (await source.startNotifications());
      }
      throw new DOMException(text.receiver.noService, "NotFoundError");
    },
    close() {
      device.ongattserverdisconnected = null;
      device.gatt.disconnect();
    },
  };
}

function serialConnection(port: SerialPort, baudRate: number): Connection {
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let reading = Promise.resolve();
  let isWanted = false;
  const read = async (onBytes: (bytes: Uint8Array) => void): Promise<void> => {
    // After noise on the line, the port offers a new stream.
    for (let isOver = false; port.readable && isWanted && !isOver; ) {
      reader = port.readable.getReader();
      for (;;) {
        const chunk = await reader.read().catch(() => undefined);
        isOver = chunk?.done ?? false;
        if (!chunk?.value) break;
        onBytes(chunk.value);
      }
      reader.releaseLock();
    }
    await port.close().catch(() => undefined);
  };
  return {
    known: { kind: "serial", id: JSON.stringify(port.getInfo()), name: text.receiver.serialName, baudRate },
    async open(onBytes, onEnd) {
      await reading;
      await port.open({ baudRate });
      isWanted = true;
      reading = read(onBytes).then(() => void (isWanted && onEnd()));
    },
    close() {
      isWanted = false;
      reader?.cancel().catch(() => undefined);
    },
  };
}
