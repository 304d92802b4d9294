import * as format from "../../format";
import type { capture as english } from "../en/capture";
import { allowIn, counted, photos } from "./phrases";

export const capture: typeof english = {
  camera: {
    view: "Livebild",
    shutter: "Foto aufnehmen",
    pick: "Fotos auswählen",
    review: (count) => `${photos(count)} ansehen`,
    send: (count) => `${photos(count)} senden`,
    queued: "Im Ausgang. Wird automatisch gesendet.",
    failed: "Die Kamera hat kein Bild geliefert. Versuchen Sie es erneut.",
    holdStill: "Stillhalten",
    ready: "Bereit",
    readyWithReceiver: "Bereit, mit externem Empfänger",
    fallback: (accuracy) => `Bisher beste Position: ±${format.length(accuracy)}`,
    noPosition: "Keine Position. Sie können sie danach setzen.",
    noPositionOrPin: "Keine Position. Das Foto wird keine haben.",
    positionDenied: "Die Position ist gesperrt. Hilfe finden Sie unter „Status“.",
    lowResolution: (width, height) => `Geringe Auflösung: ${width} × ${height}`,
    shrunk: (pixels) => `Dieses Projekt verkleinert Fotos auf ${format.count(pixels)} px`,
    change: "Ändern",
    turnOnCompass: "Kompass einschalten",
    waiting: {
      position: () => "Warten auf die Position",
      accuracy: (wanted) => `Warten auf ±${format.length(wanted)} oder besser`,
      stillness: () => "Bleiben Sie stehen",
      samples: (count, wanted) => `Mitteln: ${format.count(count)} von ${format.count(wanted)}`,
    },
    rejected: {
      position: "Kein Foto: Die Position ging verloren.",
      accuracy: "Kein Foto: Die Position wurde zu ungenau.",
      stillness: "Kein Foto: Sie haben sich bewegt.",
      samples: "Kein Foto: Sie haben sich bewegt, das Mitteln beginnt neu.",
    },
    trouble: {
      starting: "Kamera startet…",
      denied: `Die Kamera ist gesperrt. ${allowIn("Kamera")} Sie können weiterhin Fotos auswählen.`,
      missing: "Dieser Browser bietet keine Kamera. Sie können weiterhin Fotos auswählen.",
      busy: "Die Kamera wurde beendet, oder eine andere App nutzt sie.",
    },
    readout: {
      latitude: "Breite",
      longitude: "Länge",
      accuracy: "Genauigkeit",
      altitude: "Höhe",
      azimuth: "Azimut",
      tilt: "Neigung",
    },
  },

  unstored: {
    title: (count) => `${counted(count, "Foto konnte", "Fotos konnten")} nicht gespeichert werden`,
    advice:
      "Vielleicht ist das Handy voll. Schaffen Sie Platz und versuchen Sie es erneut, oder speichern Sie als Datei. Wenn Sie die App jetzt schließen, gehen die Fotos verloren.",
    save: "Als Datei speichern",
  },

  voice: {
    title: "Sprachnotiz",
    record: "Sprachnotiz aufnehmen",
    stop: "Stopp",
    recording: "Aufnahme läuft",
    limit: (minutes) => `Sie endet automatisch nach knapp ${minutes} Minuten.`,
    play: "Sprachnotiz laden",
    save: "Als Datei speichern",
    delete: "Aufnahme löschen",
    confirmDelete: "Diese Sprachnotiz löschen? Sie wurde nicht gesendet.",
    send: "Sprachnotiz senden",
    unsent: "Die Sprachnotiz wurde noch nicht gesendet.",
    refused: (reason) => `Die Sprachnotiz wurde abgewiesen und bleibt hier. ${reason}`,
    trouble: {
      denied: `Das Mikrofon ist gesperrt. ${allowIn("Mikrofon")}`,
      missing: "Dieser Browser bietet kein Mikrofon oder kann nicht aufnehmen.",
      busy: "Das Mikrofon startet nicht. Vielleicht nutzt es ein Anruf oder eine andere App.",
      full: "Die Aufnahme wurde beendet, weil das Handy nichts mehr speichert. Das bisher Gesagte bleibt erhalten.",
    },
  },

  place: {
    title: "Position",
    map: "Karte",
    none: "Keine",
    noneLead: "Diese Fotos haben keine Position.",
    here: "Wo ich jetzt bin",
    noFix: "Warten auf die Position…",
    denied: "Die Position ist gesperrt",
    pinHint: "Tippen Sie auf die Karte, um die Position von Hand zu setzen.",
    source: { device: "Vom Handy", manual: "Von Hand gesetzt", exif: "Aus dem Foto" },
    omit: "Ohne Position",
    staysInOriginal:
      "Mitglieder des Projekts können die Position weiterhin im Originalfoto lesen, die Öffentlichkeit nicht.",
    undo: "Rückgängig",
  },

  map: {
    imagery: "Satellit",
    areas: "Flächen",
    zoomIn: "Vergrößern",
    zoomOut: "Verkleinern",
    townCredit: "Städte: GeoNames",
    streetCredit: "© OpenStreetMap-Mitwirkende",
    compassLetters: ["N", "O", "S", "W"],
  },
};
