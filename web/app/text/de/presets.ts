import type { presets as english } from "../en/presets";

export const presets: typeof english = {
  form: "Meldung",
  statuses: {
    submitted: "Eingereicht",
    approved: "Freigegeben",
    rejected: "Abgelehnt",
    accepted: "Angenommen",
    declined: "Abgelehnt",
    published: "Veröffentlicht",
    open: "Offen",
    scheduled: "Eingeplant",
    cleaned: "Beseitigt",
    duplicate: "Duplikat",
  },
  fields: {
    job_number: "Auftragsnummer",
    vendor_number: "Lieferantennummer",
    category: "Kategorie",
    keywords: "Stichwörter",
    kind: "Art",
    size: "Größe",
  },
  choices: {
    category: { progress: "Fortschritt", completed: "Abgeschlossen", safety: "Sicherheit", impediment: "Behinderung" },
    kind: {
      litter: "Abfall",
      "household waste": "Hausmüll",
      furniture: "Sperrmüll",
      "building waste": "Bauschutt",
      "dog mess": "Hundekot",
      hazardous: "Sondermüll",
    },
    size: { small: "klein", medium: "mittel", large: "groß" },
  },
  looks: {
    sepia: "Sepia",
    mono: "Mono",
    noir: "Noir",
    tonal: "Tonal",
    fade: "Blass",
    process: "Prozess",
    transfer: "Transfer",
  },
};
