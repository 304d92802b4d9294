// Browser features that TypeScript's own declarations lack. Each is detected before it is used.

declare class ImageCapture {
  constructor(track: MediaStreamTrack);
  getPhotoCapabilities(): Promise<{ imageWidth?: { max: number }; imageHeight?: { max: number } }>;
  takePhoto(settings?: { imageWidth?: number; imageHeight?: number }): Promise<Blob>;
}

declare class ImageDecoder {
  constructor(options: { data: ArrayBuffer; type: string; desiredWidth: number; desiredHeight: number });
  decode(): Promise<{ image: ImageBitmap & { displayWidth: number; displayHeight: number } }>;
  close(): void;
}

interface DeviceOrientationEvent {
  readonly webkitCompassHeading?: number;
  readonly webkitCompassAccuracy?: number;
}

interface WindowEventMap {
  deviceorientationabsolute: DeviceOrientationEvent;
}

interface ServiceWorkerRegistration {
  readonly sync?: { register(tag: string): Promise<void> };
}

interface IDBDatabase {
  transaction(stores: string[], mode: IDBTransactionMode, options: { durability: "strict" }): IDBTransaction;
}

interface Navigator {
  readonly wakeLock?: { request(type: "screen"): Promise<{ release(): Promise<void> }> };
  readonly bluetooth?: {
    requestDevice(options: { acceptAllDevices: true; optionalServices: string[] }): Promise<BluetoothDevice>;
    getDevices?(): Promise<BluetoothDevice[]>;
  };
  readonly serial?: { requestPort(): Promise<SerialPort>; getPorts(): Promise<SerialPort[]> };
}

interface BluetoothDevice {
  readonly id: string;
  readonly name?: string;
  readonly gatt: { connect(): Promise<{ getPrimaryServices(): Promise<BluetoothService[]> }>; disconnect(): void };
  ongattserverdisconnected: (() => void) | null;
}

interface BluetoothService {
  readonly uuid: string;
  getCharacteristics(): Promise<BluetoothCharacteristic[]>;
}

interface BluetoothCharacteristic {
  readonly properties: { notify: boolean };
  readonly value?: DataView;
  oncharacteristicvaluechanged: (() => void) | null;
  startNotifications(): Promise<unknown>;
}

interface SerialPort {
  readonly readable: ReadableStream<Uint8Array> | null;
  getInfo(): object;
  open(options: { baudRate: number }): Promise<void>;
  close(): Promise<void>;
}
