import * as format from "../../format";
import type { community as english } from "../en/community";
import { counted, reportCount } from "./phrases";

export const community: typeof english = {
  feed: {
    around: (town) => `Bei ${town}`,
    anywhere: "Überall",
    refresh: "Aktualisieren",
    empty: "Noch nichts da",
    emptyAdvice: "Veröffentlichen Sie das erste Foto.",
    post: "Foto veröffentlichen",
    end: "Das ist vorerst alles.",
    more: "Mehr anzeigen",
    stale: (when) => `Keine Verbindung. Stand: ${when}`,
    denied: "Ihre Position ist nicht freigegeben. Welche Stadt möchten Sie sehen?",
    chooseTown: "Stadt wählen",
    opens: (day) => `Beiträge sind ab ${day} möglich.`,
    openUntil: (day) => `Offen bis ${day}.`,
    closed: (day) => `Am ${day} beendet. Beiträge sind nicht mehr möglich.`,
    waiting: "Ihr Foto ist unterwegs. Es wird automatisch gesendet, sobald es Netz gibt.",
    posted: "Ihr Foto ist veröffentlicht.",
    pending: "Ihr Foto ist angekommen. Es erscheint nach der Prüfung.",
  },

  explore: {
    title: "Entdecken",
    search: "Stadt",
    none: "Keine Stadt dieses Namens bekannt.",
    hint: "Oder tippen Sie auf die Karte, um die Nadel zu versetzen.",
    read: "Feed von hier lesen",
    back: "Zurück zu meiner Position",
  },

  post: {
    title: "Beitrag",
    draftTitle: "Neuer Beitrag",
    labels: { title: "Überschrift", description: "Text" },
    up: "Dafür stimmen",
    down: "Dagegen stimmen",
    liked: (share, votes) => `${share} dafür bei ${counted(votes, "Stimme", "Stimmen")}`,
    comments: (count) => counted(count, "Kommentar", "Kommentare"),
    tally: (views, up, down, comments) =>
      `${counted(views, "Aufruf", "Aufrufe")} · ${up} dafür, ${down} dagegen · ${counted(comments, "Kommentar", "Kommentare")}`,
    position: (index, count) => `${index} / ${count}`,
    distance: (metres) => (metres < 20 ? "hier" : format.length(metres)),
    album: "Fotos",
    yourComment: "Ihr Kommentar",
    comment: "Kommentieren",
    confirmDeleteComment: "Ihren Kommentar löschen?",
    flag: "Beanstanden",
    flagPost: "Beitrag beanstanden",
    flagReport: "Meldung beanstanden",
    flagReason: "Was stimmt damit nicht? Wer ihn verfasst hat, erfährt Ihren Namen nicht.",
    flagged: "Danke. Das Prüfteam ist informiert.",
    delete: "Löschen",
    confirmDelete: "Diesen Beitrag löschen?",
    mine: "Meine Beiträge",
    noneOfMine: "Ihre Beiträge erscheinen hier, mit Aufrufen, Stimmen und Kommentaren.",
    withheld: {
      pending: "Wartet auf Freigabe",
      flagged: "Nach Beanstandungen verborgen",
      removed: "Vom Prüfteam entfernt",
    },
  },

  sharing: {
    share: "Teilen",
    invite: "Freunde einladen",
    copied: "Link kopiert",
    failed: "Teilen fehlgeschlagen",
    facebook: "Facebook",
    x: "X",
  },

  places: {
    title: "Ort wählen",
    choose: "Ort angeben",
    at: (name) => `Ort: ${name}`,
    search: "Orte suchen",
    none: "Kein Ort",
    add: (name) => `„${name}“ hier hinzufügen`,
    address: "Als Adresse suchen",
    addressCredit: "Adressen © OpenStreetMap-Mitwirkende",
    noAddress: "Diese Adresse wurde nicht gefunden.",
    posts: (count) => counted(count, "Beitrag", "Beiträge"),
    follow: "Folgen",
    unfollow: "Nicht mehr folgen",
    maps: "In Karten öffnen",
  },

  licence: {
    label: "Lizenz",
    names: {
      "all-rights-reserved": "Alle Rechte vorbehalten",
      "CC-BY-4.0": "CC BY: frei mit Namensnennung",
      "CC-BY-SA-4.0": "CC BY-SA: Namensnennung, gleiche Lizenz",
      "CC0-1.0": "CC0: für alle frei nutzbar",
    },
  },

  darkroom: {
    title: "Foto bearbeiten",
    open: (number, count) => (count > 1 ? `Foto ${number} bearbeiten` : "Foto bearbeiten"),
    tools: { look: "Look", crop: "Zuschnitt", blackout: "Schwärzen" },
    hints: {
      look: "Ihr Original bleibt unverändert.",
      crop: "Ziehen Sie über den Teil, der bleiben soll.",
      blackout: "Ziehen Sie über ein Gesicht oder Kennzeichen.",
    },
    plain: "Original",
    turn: "Drehen",
    add: "Neuer Rahmen",
    remove: "Entfernen",
    done: "Fertig",
    unreadable:
      "Dieser Browser kann das Foto nicht zeigen. Nach dem Senden können Sie es unter „Meine Beiträge“ bearbeiten.",
  },

  nickname: {
    join: "Mitmachen",
    title: (project) => `Bei ${project} mitmachen`,
    lead: "Ein Spitzname genügt. Mit einem Passwort können Sie das Konto später sichern.",
    label: "Spitzname",
    free: "Der ist noch frei.",
    closed: "Hier veröffentlichen nur Mitglieder. Bitten Sie die Projektleitung um eine Einladung.",
    blocked: "Das Prüfteam dieses Projekts hat Sie von der Teilnahme ausgeschlossen.",
    back: "Zurück zu meinen Projekten",
  },

  inbox: {
    title: "Eingang",
    unread: (count) => `${count} ungelesen`,
    fresh: "Neu",
    empty: "Hier erscheinen Kommentare, Entscheidungen, Aufgaben und Beiträge an Orten, denen Sie folgen.",
    push: "Auf diesem Handy benachrichtigen",
    pushUnavailable:
      "Dieser Browser hat keine Benachrichtigungen. Legen Sie die App auf dem iPhone erst auf den Home-Bildschirm.",
    pushDenied: "Benachrichtigungen sind für diese Website nicht erlaubt.",
    mail: "Per E-Mail benachrichtigen",
    mailUnconfirmed: "Öffnen Sie den Link, den Sie per E-Mail erhalten haben.",
  },

  profile: {
    title: "Profil und Konto",
    lead: "Wer einen Beitrag oder Kommentar von Ihnen sieht, sieht auch dies.",
    name: "Name",
    bio: "Über Sie",
    picture: "Bild wählen",
    removePicture: "Bild entfernen",
    save: "Profil speichern",
    saved: "Gespeichert.",
    since: (name, day) => `${name}, dabei seit ${day}`,
    keep: "Konto sichern",
    keepLead: "Ohne Passwort besteht es nur in diesem Browser.",
    email: "E-Mail-Adresse",
    saveEmail: "Adresse speichern",
    setPassword: "Passwort festlegen",
    confirmSignOut: "Sie haben kein Passwort und können sich nicht wieder anmelden. Trotzdem abmelden?",
    data: "Ihre Daten",
    download: "Alles herunterladen",
    delete: "Konto löschen",
    deleteLead:
      "Mit dem Konto werden Ihre Angaben, Beiträge, Kommentare und Stimmen gelöscht. Was Sie für eine Aufgabe gesendet haben, bleibt.",
    kept: "Diese Projekte bewahren Unterlagen auf. Was Sie dorthin gesendet haben, bleibt unter Ihrem Namen:",
    keptIn: (project, reports) => `${project}: ${reportCount(reports)}`,
    unsentLost: (items) =>
      `Auch was auf diesem Handy noch nicht gesendet ist, wird gelöscht: ${counted(items, "Eintrag", "Einträge")}.`,
    confirmDelete: "Ihr Konto löschen? Das lässt sich nicht rückgängig machen.",
  },

  feedback: {
    title: "Feedback senden",
    label: "Ihre Nachricht an die Projektleitung",
    send: "Senden",
    sent: "Danke. Die Projektleitung hat sie erhalten.",
  },
};
