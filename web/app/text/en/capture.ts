import * as format from "../../format";
import { allowIn, counted } from "./phrases";

/** Taking photos, and saying where. */
export const capture = {
  camera: {
    view: "Live view",
    shutter: "Take photo",
    pick: "Pick photos",
    review: (photos: number): string => `Review ${counted(photos, "photo")}`,
    send: (photos: number): string => `Send ${counted(photos, "photo")}`,
    queued: "In the outbox. It goes by itself.",
    failed: "The camera gave no picture. Try again.",
    holdStill: "Hold still",
    ready: "Ready",
    readyWithReceiver: "Ready, with the external receiver",
    fallback: (accuracy: number): string => `Best fix so far: ±${format.length(accuracy)}`,
    noPosition: "No position. You can pin it afterwards.",
    noPositionOrPin: "No position. The photo will have none.",
    positionDenied: "Position is blocked. Status says how to allow it.",
    lowResolution: (width: number, height: number): string => `Low resolution: ${width} × ${height}`,
    shrunk: (pixels: number): string => `This project shrinks photos to ${format.count(pixels)} px`,
    change: "Change",
    turnOnCompass: "Turn on compass",
    waiting: {
      position: (): string => "Waiting for a position",
      accuracy: (wanted: number): string => `Waiting for ±${format.length(wanted)} or better`,
      stillness: (): string => "Stand still",
      samples: (count: number, wanted: number): string =>
        `Averaging: ${format.count(count)} of ${format.count(wanted)}`,
    },
    rejected: {
      position: "Not taken: the position was lost.",
      accuracy: "Not taken: the position became too rough.",
      stillness: "Not taken: you moved.",
      samples: "Not taken: you moved, so averaging starts again.",
    },
    trouble: {
      starting: "Starting the camera…",
      denied: `The camera is blocked. ${allowIn("Camera")} You can still pick photos.`,
      missing: "This browser offers no camera. You can still pick photos.",
      busy: "The camera has stopped, or another app is using it.",
    },
    readout: {
      latitude: "Latitude",
      longitude: "Longitude",
      accuracy: "Accuracy",
      altitude: "Altitude",
      azimuth: "Azimuth",
      tilt: "Tilt",
    },
  },

  unstored: {
    title: (photos: number): string => `${counted(photos, "photo")} could not be stored`,
    advice:
      "The phone may be full. Free some space and try again, or save to your files. Closing the app now would lose them.",
    save: "Save to files",
  },

  voice: {
    title: "Voice note",
    record: "Record a voice note",
    stop: "Stop",
    recording: "Recording",
    limit: (minutes: number): string => `It stops by itself just before ${minutes} minutes.`,
    play: "Fetch the voice note",
    save: "Save to files",
    delete: "Delete recording",
    confirmDelete: "Delete this voice note? It has not been sent.",
    send: "Send voice note",
    unsent: "The voice note has not been sent yet.",
    refused: (reason: string): string => `The voice note was refused, and is kept here. ${reason}`,
    trouble: {
      denied: `The microphone is blocked. ${allowIn("Microphone")}`,
      missing: "This browser offers no microphone, or cannot record.",
      busy: "The microphone did not start. A call or another app may be using it.",
      full: "Recording stopped, because the phone would store no more. What was said before is kept.",
    },
  },

  place: {
    title: "Position",
    map: "Map",
    none: "None",
    noneLead: "These photos have no position.",
    here: "Where I am now",
    noFix: "Waiting for a position…",
    denied: "Position is blocked",
    pinHint: "Tap the map to set the position by hand.",
    source: { device: "From the phone", manual: "Set by hand", exif: "From the photo" },
    omit: "No position",
    staysInOriginal: "The project’s members can still read a position in the original photo. The public cannot.",
    undo: "Undo",
  },

  map: {
    imagery: "Satellite",
    areas: "Areas",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    townCredit: "Towns: GeoNames",
    streetCredit: "© OpenStreetMap contributors",
    compassLetters: ["N", "E", "S", "W"],
  },
};
