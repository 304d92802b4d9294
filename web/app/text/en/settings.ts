import * as format from "../../format";
import { allowIn, counted } from "./phrases";

/** The screens about the phone and the app. */
export const settings = {
  status: {
    title: "Status",
    level: { good: "Good", fair: "Could be better", bad: "Needs attention" },
    position: {
      name: "Position",
      good: (accuracy: number): string => `Within ${format.length(accuracy)}.`,
      rough: (accuracy: number): string =>
        `Only within ${format.length(accuracy)}. Step away from buildings and trees, and turn on precise location.`,
      waiting: "No fix yet. Go under the open sky, and check that the phone's location is on.",
      denied: `Blocked. ${allowIn("Location")}`,
    },
    camera: {
      name: "Camera",
      good: (width: number, height: number): string => `${width} × ${height}.`,
      low: (width: number, height: number): string =>
        `Only ${width} × ${height}, although full size was asked for. Take photos with the phone's camera app and pick them.`,
    },
    compass: {
      name: "Compass",
      working: "Working. Keep the phone away from metal and magnets.",
      needsPermission: "It needs your permission.",
      denied: "Blocked. Close the app completely, open it again, and allow motion and orientation.",
      silent:
        "No readings, so photos get no direction. Move the phone in a figure of eight, or allow motion sensors for this site.",
    },
    storage: {
      name: "Storage",
      free: (bytes: number): string => `${format.bytes(bytes)} free.`,
      low: "Storage is running out. Send your photos, or free some space.",
      persistent: "The browser will keep unsent photos.",
      evictable: "The browser may clear unsent photos if the phone fills up. Install the app to prevent that.",
      ask: "Ask to keep them",
    },
    connection: {
      name: "Connection",
      good: "The server answers.",
      checking: "Checking…",
      offline: "No network. Photos wait on the phone, and go when there is one.",
      unreachable:
        "There is a network, but the server does not answer. Check for a Wi-Fi login page. Photos wait on the phone.",
      notCached:
        "The app is not yet stored for use offline: keep it open, and make sure that the phone trusts the server's certificate.",
    },
    galileo: {
      received: (satellites: number): string => `Received, from ${counted(satellites, "satellite")}.`,
      absent: "Not received. The receiver lists its satellites, and hears none of Galileo's.",
      unknown: "Unknown. A browser does not say which satellites the phone uses; an external receiver can.",
    },
    revoked:
      "This project has revoked this phone's key, so its photos are marked. Sign out and in again for a new key.",
  },

  settings: {
    title: "Settings",
    signedInAs: (name: string): string => `Signed in as ${name}`,
    signOut: "Sign out",
    confirmSignOut: (reports: number): string =>
      `${counted(reports, "item")} on this phone not sent yet. They stay here, and go only when you sign in again. Sign out?`,
    capture: "Taking photos",
    average: "Average the position",
    averageHelp: "Slower, but steadier.",
    averageRequired: "This project requires it.",
    samples: (count: number): string => `${format.count(count)} samples`,
    readout: "Show position and direction on the live view",
    putAway: "Send when I put the phone away",
    putAwayHelp: "Only in private projects, and unless you have opened the draft.",
    vibrate: "Vibrate when a photo is stored",
    reset: "Reset to defaults",
    outbox: "If the server is gone",
    outboxHelp: "Save what is unsent as one file. Whoever runs a server can read it with “trigpoint import”.",
    saveOutbox: "Save the outbox as a file",
    guide: "Instructions",
    about: "About",
  },

  guide: [
    "Point the camera and wait for “Ready”. The line above the shutter says what it is waiting for.",
    "Take one or more photos. Each is signed and stored on the phone at once.",
    "Tap Send, or tap the small picture first to fill in the form, record a voice note or check the position.",
    "Put the phone away. In a private project, a draft that you have not opened goes too. With no signal, reports wait under Photos. On iPhone they go only while the app is open.",
    "If something does not work, Status says why and what to do.",
  ],

  about: {
    summary: "Trigpoint gets a photo, with where and when it was taken, to the people who act on it.",
    version: (version: string, host: string): string => `Version ${version}, on ${host}`,
    signing:
      "This phone signs each photo with a key that never leaves it. That proves that nothing changed afterwards, not that the scene or the position was real.",
    privacy: "The app talks to this server and, for maps, to its tile server. It has no trackers.",
    notices: "Licences and credits",
    console: "Open the console",
  },
};
