import type { presets as english } from "../en/presets";

export const presets: typeof english = {
  form: "Aviso",
  statuses: {
    submitted: "Presentado",
    approved: "Aprobado",
    rejected: "Rechazado",
    accepted: "Aceptado",
    declined: "Denegado",
    published: "Publicado",
    open: "Abierto",
    scheduled: "Programado",
    cleaned: "Limpiado",
    duplicate: "Duplicado",
  },
  fields: {
    job_number: "Número de obra",
    vendor_number: "Número de proveedor",
    category: "Categoría",
    keywords: "Palabras clave",
    kind: "Tipo",
    size: "Tamaño",
  },
  choices: {
    category: { progress: "avance", completed: "terminado", safety: "seguridad", impediment: "impedimento" },
    kind: {
      litter: "basura",
      "household waste": "residuos domésticos",
      furniture: "muebles",
      "building waste": "escombros",
      "dog mess": "excrementos de perro",
      hazardous: "residuos peligrosos",
    },
    size: { small: "pequeño", medium: "mediano", large: "grande" },
  },
  looks: {
    sepia: "Sepia",
    mono: "Mono",
    noir: "Noir",
    tonal: "Tonal",
    fade: "Pálido",
    process: "Proceso",
    transfer: "Transfer",
  },
};
