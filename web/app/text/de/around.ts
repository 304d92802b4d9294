import type { around as english } from "../en/around";
import { counted } from "./phrases";

export const around: typeof english = {
  around: {
    title: "Karte der Meldungen",
    report: "Melden",
    cleaned: "Beseitigte",
    locate: "Zu meiner Position",
    tooFar: "Vergrößern Sie die Karte, um Meldungen zu laden.",
    offline: "Kein Netz. Das ist der letzte Stand auf dem Handy.",
    denied: "Das Handy gibt seine Position nicht an.",
    marker: (name) => `Meldung: ${name}`,
    photo: "Das gemeldete Foto",
    before: "Vorher",
    after: "Nachher",
    reported: "Gemeldet",
    byYou: ", von Ihnen",
    state: "Status",
    seenBy: "Auch gesehen von",
    others: (count) => counted(count, "weiteren Person", "weiteren Personen"),
    stillThere: "Ist noch da",
    thanks: "Danke. Sie erfahren, wenn es erledigt ist.",
    similar: "Schon gemeldet?",
    similarLead: "Ist es dasselbe, bestätigen Sie es. Ihr Foto wird dann verworfen. Sonst senden Sie Ihres unten.",
    away: (length, age) => `${length} entfernt · ${age}`,
    details: "Details ergänzen",
    other: "anderes…",
    merged: "Das hatte schon jemand gemeldet. Sie erfahren, wenn es erledigt ist.",
    awaitsRelease:
      "Bis zur Freigabe durch das Prüfteam sind nur Position, Art, Status, Datum und ein unscharfes Foto öffentlich.",
    unreleased: "Noch nicht geprüft",
    withdraw: "Zurückziehen",
    confirmWithdraw: "Diese Meldung von der Karte nehmen?",
    takeAfter: "Nachher-Foto aufnehmen",
    saveRound: "Runde als GPX speichern",
    anonymous: "Kein Konto",
    anonymousHelp:
      "Nur dieses Handy weiß, welche Meldungen Ihre sind. Wenn Sie die Browserdaten löschen, vergisst es sie.",
  },
};
