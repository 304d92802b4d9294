import * as format from "../../format";
import type { settings as english } from "../en/settings";
import { allowIn, counted } from "./phrases";

export const settings: typeof english = {
  status: {
    title: "Status",
    level: { good: "Gut", fair: "Mäßig", bad: "Bitte prüfen" },
    position: {
      name: "Position",
      good: (accuracy) => `Auf ${format.length(accuracy)} genau.`,
      rough: (accuracy) =>
        `Nur auf ${format.length(accuracy)} genau. Halten Sie Abstand von Gebäuden und Bäumen und schalten Sie den genauen Standort ein.`,
      waiting: "Noch keine Position. Gehen Sie ins Freie und prüfen Sie, ob die Ortung eingeschaltet ist.",
      denied: `Gesperrt. ${allowIn("Standort")}`,
    },
    camera: {
      name: "Kamera",
      good: (width, height) => `${width} × ${height}.`,
      low: (width, height) =>
        `Nur ${width} × ${height} statt der vollen Größe. Fotografieren Sie mit der Kamera-App des Handys und wählen Sie die Fotos dann aus.`,
    },
    compass: {
      name: "Kompass",
      working: "Funktioniert. Halten Sie das Handy von Metall und Magneten fern.",
      needsPermission: "Er braucht Ihre Erlaubnis.",
      denied: "Gesperrt. Schließen Sie die App ganz, öffnen Sie sie erneut und erlauben Sie Bewegung und Ausrichtung.",
      silent:
        "Keine Messwerte, Fotos erhalten daher keine Richtung. Bewegen Sie das Handy in einer Acht oder erlauben Sie dieser Website die Bewegungssensoren.",
    },
    storage: {
      name: "Speicher",
      free: (bytes) => `${format.bytes(bytes)} frei.`,
      low: "Der Speicher wird knapp. Senden Sie Ihre Fotos oder schaffen Sie Platz.",
      persistent: "Der Browser behält nicht gesendete Fotos.",
      evictable:
        "Wird das Handy voll, kann der Browser nicht gesendete Fotos löschen. Installieren Sie die App, um das zu verhindern.",
      ask: "Dauerhaft speichern",
    },
    connection: {
      name: "Verbindung",
      good: "Der Server antwortet.",
      checking: "Wird geprüft…",
      offline: "Kein Netz. Fotos warten auf dem Handy und werden gesendet, sobald es Netz gibt.",
      unreachable:
        "Es gibt Netz, aber der Server antwortet nicht. Achten Sie auf eine WLAN-Anmeldeseite. Fotos warten auf dem Handy.",
      notCached:
        "Die App ist noch nicht offline verfügbar: Lassen Sie sie offen und prüfen Sie, ob das Handy dem Zertifikat des Servers vertraut.",
    },
    galileo: {
      received: (satellites) => `Empfang von ${counted(satellites, "Satelliten", "Satelliten")}.`,
      absent: "Kein Empfang. Unter den Satelliten des Empfängers ist keiner von Galileo.",
      unknown: "Unbekannt. Ein Browser sagt nicht, welche Satelliten das Handy nutzt; ein externer Empfänger kann das.",
    },
    revoked:
      "Dieses Projekt hat den Schlüssel des Handys widerrufen, seine Fotos werden daher markiert. Melden Sie sich ab und wieder an, um einen neuen zu erhalten.",
  },

  settings: {
    title: "Optionen",
    signedInAs: (name) => `Angemeldet als ${name}`,
    signOut: "Abmelden",
    confirmSignOut: (items) =>
      `${counted(items, "Eintrag ist", "Einträge sind")} noch nicht gesendet. Alles bleibt auf diesem Handy, bis Sie sich wieder anmelden. Abmelden?`,
    capture: "Fotografieren",
    average: "Position mitteln",
    averageHelp: "Langsamer, aber stabiler.",
    averageRequired: "Dieses Projekt verlangt es.",
    samples: (count) => counted(count, "Messung", "Messungen"),
    readout: "Position und Richtung im Livebild zeigen",
    putAway: "Senden, wenn ich das Handy weglege",
    putAwayHelp: "Nur in privaten Projekten, und nicht, wenn Sie den Entwurf geöffnet haben.",
    vibrate: "Vibrieren, wenn ein Foto gespeichert ist",
    reset: "Zurücksetzen",
    outbox: "Falls es den Server nicht mehr gibt",
    outboxHelp:
      "Speichern Sie alles nicht Gesendete als eine Datei. Wer einen Server betreibt, kann sie mit „trigpoint import“ einlesen.",
    saveOutbox: "Ausgang als Datei speichern",
    guide: "Anleitung",
    about: "Über die App",
  },

  guide: [
    "Richten Sie die Kamera aus und warten Sie auf „Bereit“. Die Zeile über dem Auslöser sagt, was noch fehlt.",
    "Nehmen Sie ein oder mehrere Fotos auf. Jedes wird sofort signiert und auf dem Handy gespeichert.",
    "Tippen Sie auf „Senden“, oder zuerst auf das kleine Bild, um das Formular auszufüllen, eine Sprachnotiz aufzunehmen oder die Position zu prüfen.",
    "Legen Sie das Handy weg. In einem privaten Projekt wird auch ein nicht geöffneter Entwurf gesendet. Ohne Netz warten Meldungen unter „Fotos“. Das iPhone sendet nur, solange die App offen ist.",
    "Wenn etwas nicht funktioniert, steht unter „Status“, warum und was zu tun ist.",
  ],

  about: {
    summary: "Trigpoint bringt ein Foto samt Position und Zeit zu denen, die sich darum kümmern.",
    version: (version, host) => `Version ${version}, auf ${host}`,
    signing:
      "Dieses Handy signiert jedes Foto mit einem Schlüssel, der es nie verlässt. Das beweist, dass danach nichts geändert wurde, nicht aber, dass Motiv oder Position echt waren.",
    privacy:
      "Die App verbindet sich mit diesem Server und für Karten mit dessen Kartenserver. Sie enthält keine Tracker.",
    notices: "Lizenzen und Quellen",
    console: "Konsole öffnen",
  },
};
