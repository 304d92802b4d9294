// Browser features that TypeScript's own declarations lack. Each is detected before it is used.

declare class ImageCapture {
  constructor(track: MediaStreamTrack);
  getPhotoCapabilities(): Promise<{ imageWidth?: { max: number }; imageHeight?: { max: number } }>;
  takePhoto(settings?: { imageWidth?: number; imageHeight?: number }): Promise<Blob>;
}

interface DeviceOrientationEvent {
  readonly webkitCompassHeading?: number;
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
}
