// Everything that the app says. Reasons that come from the server are in the server's words.
import * as format from "./format";

const counted = (value: number, noun: string): string => `${format.count(value)} ${noun}${value === 1 ? "" : "s"}`;
const allowIn = (what: string): string =>
  `On iPhone: Settings › Apps › Safari › ${what}. On Android: the icon left of the address, or the app's Site settings.`;

export const text = {
  appName: "Trigpoint",
  close: "Close",
  cancel: "Cancel",
  tryAgain: "Try again",
  tabs: { label: "Sections", camera: "Camera", photos: "Photos", status: "Status", settings: "Settings" },

  start: {
    failed: "The app cannot start",
    insecure:
      "Browsers allow the camera, the position and signing only over HTTPS. Ask whoever runs this server for its https:// address.",
    broken:
      "It could not load or could not open its storage. Check the connection, leave private browsing, and allow this site to store data.",
  },

  errors: {
    unreachable: "The server cannot be reached.",
    unexpected: "Something else answered instead of the server, perhaps a Wi-Fi login page.",
  },

  install: {
    title: "Install it before your first photo",
    why: "On iPhone, Safari clears a site's photos after seven days unused, and the installed app has its own, separate storage.",
    steps: [
      "Tap the Share button.",
      "Choose “Add to Home Screen”.",
      "Open Trigpoint from the home screen, and sign in there.",
    ],
    skip: "Go on in the browser",
  },

  signIn: {
    title: "Sign in",
    lead: "Sign in once. After that the app works with no signal.",
    login: "User name or e-mail address",
    password: "Password",
    offline: "Signing in needs a connection.",
    othersWaiting: (reports: number): string =>
      `${counted(reports, "unsent report")} on this phone will go when whoever made them signs in.`,
    expired: "Your sign-in has ended. Your photos are safe, and go when you sign in.",
  },

  join: {
    title: "Join the project",
    lead: "You have been invited. Choose a name and a password.",
    name: "User name",
    password: "Password of at least 8 characters",
    create: "Create account and join",
    haveAccount: "I have an account",
    as: (name: string): string => `Join as ${name}`,
    notNow: "Not now",
  },

  projects: {
    title: "Choose a project",
    change: (name: string): string => `Project: ${name}`,
    none: "You cannot add photos to any project yet. Ask a project's owner for its QR code.",
    unavailable: (slug: string): string => `You cannot add photos to “${slug}”. Ask its owner, or choose another.`,
    refresh: "Look again",
  },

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

  report: {
    draftTitle: "New report",
    title: "Title",
    note: "Note",
    required: (label: string): string => `${label} (required)`,
    field: (key: string): string => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " "),
    send: "Send",
    saveEdit: "Save changes",
    sendAgain: "Send again",
    delete: "Delete",
    confirmDelete: "Delete this report? Its photos have not been sent, and will be gone for good.",
    confirmForget: "Delete this report from the phone? It may have reached the server already, and would stay there.",
    discardEdit: "Discard edit",
    enlarge: (name: string): string => `Enlarge ${name}`,
    removePhoto: (name: string): string => `Delete ${name}`,
    confirmRemovePhoto: "Delete this photo? It has not been sent.",
    noPreview: "No preview",
    method: { taken: "Taken", picked: "Picked" },
    uploaded: "Arrived",
    unsigned: "Unsigned",
    marked: "Marked",
    batch: (photos: number, reports: number): string =>
      `These ${counted(photos, "photo")} go as ${counted(reports, "report")}, all with the values below.`,
  },

  form: {
    contentType: "Content type",
    complaint: (title: string, complaint: string): string => `${title} ${complaint}.`,
    yes: "Yes",
    no: "No",
    private: "Private",
    privateHelp: "Private values are seen only by you, reviewers and owners.",
    carried: "As in your last report",
    automatic: "Filled in on arrival",
    outdated: "The project's form has changed. This report can still go under the old one.",
    useNewest: "Use the new form",
    unavailable: "The form could not be loaded. Check the connection. Your photos are safe.",
    picker: {
      search: "Search",
      searchOrAdd: "Search, or type your own",
      add: "Type, then Enter",
      other: (typed: string): string => `Use “${typed}”`,
      remove: (choice: string): string => `Remove ${choice}`,
      none: "Nothing matches.",
      some: (shown: number, all: number): string =>
        `${format.count(shown)} of ${format.count(all)}. Type to narrow them down.`,
      all: (choices: number): string => counted(choices, "choice"),
    },
  },

  voice: {
    title: "Voice note",
    record: "Record a voice note",
    stop: "Stop",
    recording: "Recording",
    limit: "It stops by itself just before 10 minutes.",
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

  outcome: {
    status: (status: string): string => status.charAt(0).toUpperCase() + status.slice(1).replaceAll("_", " "),
    actions: { approve: "Approved", reject: "Rejected", reopen: "Reopened", note: "Note" } as Record<string, string>,
    by: (action: string, name: string | undefined): string => (name ? `${action} by ${name}` : action),
    rejected: (reports: number): string => `A reviewer has rejected ${counted(reports, "report")}.`,
    reopen: "Ask for another review",
    workList: "Open the work list",
  },

  mail: {
    open: "E-mail or share",
    select: "Choose reports to pass on",
    openFor: (reports: number): string => `Pass on ${counted(reports, "report")}`,
    summary: (reports: number, photos: number): string =>
      `${counted(photos, "photo")} from ${counted(reports, "report")}, with their values.`,
    recipients: "To",
    recipientsHelp: "Put commas between addresses.",
    recent: "Recent recipients",
    subject: "Subject",
    message: "Message",
    send: "Send e-mail",
    sent: "The server will send the e-mail.",
    sentAsLink: "The server will send the e-mail. The photos are too large to attach, so it has a link to them.",
    done: "Done",
    obstacle: {
      unavailable: "This server is not set up to send e-mail.",
      offline: "The server can send e-mail only when there is a network.",
      unsent: "The server can e-mail only what has reached it, with its edits.",
      mixed: "The server can e-mail the reports of one project at a time.",
    },
    shareLead: "Your own mail or chat app can send the photos. Private values are left out.",
    saveLead: "Save the photos and their values, and attach them yourself. Private values are left out.",
    fetch: "Fetch the photos",
    fetching: "Getting the photos…",
    share: "Share…",
    shareFailed: "The phone would not share these. Choose fewer, or save the files.",
    save: "Save the files",
    valuesFile: "values.txt",
  },

  place: {
    title: "Position",
    map: "Map",
    own: "From the photos",
    none: "None",
    pickedLead: "A picked photo's own position is used. Phones often remove it; for that case, choose:",
    noneLead: "These photos have no position.",
    here: "Where I am now",
    noFix: "Waiting for a position…",
    denied: "Position is blocked",
    pinHint: "Tap the map to set the position by hand.",
    source: { device: "From the phone", manual: "Set by hand" },
    undo: "Undo",
    me: "You are here",
  },

  photos: {
    title: "My photos",
    list: "List",
    map: "Map",
    empty: "No photos yet",
    emptyAdvice: "What you take shows here, with or without a signal.",
    more: "Show more",
    sendNow: "Send now",
    untitled: (photos: number): string => counted(photos, "photo"),
    away: (metres: number): string => `${format.length(metres)} away`,
    unsent: (reports: number): string => counted(reports, "unsent report"),
    state: { draft: "Draft", waiting: "Waiting", sending: "Sending", sent: "Sent", refused: "Refused" },
    arrived: (done: number, photos: number): string => `${format.count(done)} of ${counted(photos, "photo")} arrived`,
    refused: (reports: number): string => `The server has refused ${counted(reports, "report")}.`,
    show: "Show",
    editWaiting: "Your edit has not been sent yet.",
    willRetry: "Trying again by itself.",
  },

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
    revoked:
      "This project has revoked this phone's key, so its photos are marked. Sign out and in again for a new key.",
  },

  settings: {
    title: "Settings",
    signedInAs: (name: string): string => `Signed in as ${name}`,
    signOut: "Sign out",
    confirmSignOut: (reports: number): string =>
      `${counted(reports, "report")} on this phone not sent yet. They stay here, and go only when you sign in again. Sign out?`,
    capture: "Taking photos",
    average: "Average the position",
    averageHelp: "Slower, but steadier.",
    averageRequired: "This project requires it.",
    samples: (count: number): string => `${format.count(count)} samples`,
    readout: "Show position and direction on the live view",
    putAway: "Send when I put the phone away",
    putAwayHelp: "Unless you have opened the draft.",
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
    "Put the phone away. A draft that you have not opened goes too. With no signal, reports wait under Photos. On iPhone they go only while the app is open.",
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

  update: { ready: "A new version is ready.", apply: "Update" },
};
