import type { general as english } from "../en/general";
import { reportCount } from "./phrases";

export const general: typeof english = {
  appName: "Trigpoint",
  close: "Schließen",
  cancel: "Abbrechen",
  ok: "OK",
  tryAgain: "Erneut versuchen",

  tabs: {
    label: "Bereiche",
    feed: "Feed",
    map: "Karte",
    inbox: "Eingang",
    camera: "Kamera",
    tasks: "Aufgaben",
    paths: "Strecken",
    photos: "Fotos",
    status: "Status",
    settings: "Optionen",
  },

  start: {
    failed: "Die App kann nicht starten",
    insecure:
      "Browser erlauben Kamera, Position und Signieren nur über HTTPS. Fragen Sie den Betreiber des Servers nach der https://-Adresse.",
    broken:
      "Sie konnte nicht laden oder ihren Speicher nicht öffnen. Prüfen Sie die Verbindung, verlassen Sie den privaten Modus und lassen Sie diese Website Daten speichern.",
  },

  errors: {
    unreachable: "Der Server ist nicht erreichbar.",
    notLoaded: "Dieser Teil der App konnte nicht geladen werden. Prüfen Sie die Verbindung.",
    unexpected: "Statt des Servers hat etwas anderes geantwortet, vielleicht eine WLAN-Anmeldeseite.",
  },

  install: {
    title: "Vor dem ersten Foto installieren",
    why: "Auf dem iPhone löscht Safari die Fotos einer Website nach sieben Tagen ohne Nutzung. Die installierte App hat ihren eigenen Speicher.",
    steps: [
      "Tippen Sie auf „Teilen“.",
      "Wählen Sie „Zum Home-Bildschirm“.",
      "Öffnen Sie Trigpoint vom Home-Bildschirm und melden Sie sich dort an.",
    ],
    skip: "Im Browser fortfahren",
  },

  signIn: {
    title: "Anmelden",
    lead: "Melden Sie sich einmal an. Danach funktioniert die App auch ohne Netz.",
    login: "Benutzername oder E-Mail-Adresse",
    password: "Passwort",
    offline: "Zum Anmelden brauchen Sie eine Verbindung.",
    othersWaiting: (reports) =>
      `Auf diesem Handy ${reports === 1 ? "wartet" : "warten"} ${reportCount(reports)} auf die Anmeldung der Person, die sie erstellt hat.`,
    expired: "Ihre Anmeldung ist abgelaufen. Ihre Fotos sind sicher und werden nach dem Anmelden gesendet.",
    stranded: (reports) =>
      `Noch nicht gesendet: ${reportCount(reports)}. Das bleibt auf dem Handy, bis Sie wieder Zugang haben. Falls nicht, speichern Sie die Datei und geben Sie sie der Projektleitung.`,
    anonymously: "Ohne Konto weitermachen",
  },

  join: {
    title: "Dem Projekt beitreten",
    lead: "Sie wurden eingeladen. Wählen Sie einen Namen und ein Passwort.",
    name: "Benutzername",
    password: (least) => `Passwort mit mindestens ${least} Zeichen`,
    create: "Konto erstellen und beitreten",
    haveAccount: "Ich habe ein Konto",
    as: (name) => `Als ${name} beitreten`,
    notNow: "Nicht jetzt",
  },

  projects: {
    title: "Projekt wählen",
    change: (name) => `Projekt: ${name}`,
    none: "Sie können noch keinem Projekt Fotos hinzufügen. Fragen Sie die Projektleitung nach dem QR-Code.",
    unavailable: (slug) =>
      `Sie können „${slug}“ keine Fotos hinzufügen. Es ist gelöscht, braucht ein anderes Konto oder hat Sie gesperrt.`,
    refresh: "Erneut suchen",
  },

  update: { ready: "Eine neue Version ist bereit.", apply: "Aktualisieren" },
};
