import { counted } from "./phrases";

/** The frame of the app, and the way in. */
export const general = {
  appName: "Trigpoint",
  close: "Close",
  cancel: "Cancel",
  ok: "OK",
  tryAgain: "Try again",

  tabs: {
    label: "Sections",
    feed: "Feed",
    map: "Map",
    inbox: "Inbox",
    camera: "Camera",
    tasks: "Tasks",
    paths: "Paths",
    photos: "Photos",
    status: "Status",
    settings: "Settings",
  },

  start: {
    failed: "The app cannot start",
    insecure:
      "Browsers allow the camera, the position and signing only over HTTPS. Ask whoever runs this server for its https:// address.",
    broken:
      "It could not load or could not open its storage. Check the connection, leave private browsing, and allow this site to store data.",
  },

  errors: {
    unreachable: "The server cannot be reached.",
    notLoaded: "This part of the app could not be loaded. Check the connection.",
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
    stranded: (reports: number): string =>
      `${counted(reports, "unsent report")} will stay on this phone until you have access again. If that will not happen, save the file and give it to the project’s owner.`,
    anonymously: "Go on without an account",
  },

  join: {
    title: "Join the project",
    lead: "You have been invited. Choose a name and a password.",
    name: "User name",
    password: (least: number): string => `Password of at least ${least} characters`,
    create: "Create account and join",
    haveAccount: "I have an account",
    as: (name: string): string => `Join as ${name}`,
    notNow: "Not now",
  },

  projects: {
    title: "Choose a project",
    change: (name: string): string => `Project: ${name}`,
    none: "You cannot add photos to any project yet. Ask a project's owner for its QR code.",
    unavailable: (slug: string): string =>
      `You cannot add photos to “${slug}”. It may be gone, need another account, or have blocked you.`,
    refresh: "Look again",
  },
  update: { ready: "A new version is ready.", apply: "Update" },
};
