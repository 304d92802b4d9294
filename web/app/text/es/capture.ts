import * as format from "../../format";
import type { capture as english } from "../en/capture";
import { allowIn, photos } from "./phrases";

export const capture: typeof english = {
  camera: {
    view: "Visor",
    shutter: "Hacer foto",
    pick: "Elegir fotos",
    review: (count) => `Ver ${photos(count)}`,
    send: (count) => `Enviar ${photos(count)}`,
    queued: "En la bandeja de salida. Se envía solo.",
    failed: "La cámara no ha dado imagen. Inténtalo de nuevo.",
    holdStill: "No te muevas",
    ready: "Listo",
    readyWithReceiver: "Listo, con el receptor externo",
    fallback: (accuracy) => `Mejor posición por ahora: ±${format.length(accuracy)}`,
    noPosition: "Sin posición. Puedes marcarla después.",
    noPositionOrPin: "Sin posición. La foto no la tendrá.",
    positionDenied: "La posición está bloqueada. En Estado verás cómo permitirla.",
    lowResolution: (width, height) => `Resolución baja: ${width} × ${height}`,
    shrunk: (pixels) => `Este proyecto reduce las fotos a ${format.count(pixels)} px`,
    change: "Cambiar",
    turnOnCompass: "Activar la brújula",
    waiting: {
      position: () => "Esperando la posición",
      accuracy: (wanted) => `Esperando ±${format.length(wanted)} o mejor`,
      stillness: () => "Detente",
      samples: (count, wanted) => `Promediando: ${format.count(count)} de ${format.count(wanted)}`,
    },
    rejected: {
      position: "Sin foto: se ha perdido la posición.",
      accuracy: "Sin foto: la posición ha perdido precisión.",
      stillness: "Sin foto: te has movido.",
      samples: "Sin foto: te has movido y el promedio empieza de nuevo.",
    },
    trouble: {
      starting: "Iniciando la cámara…",
      denied: `La cámara está bloqueada. ${allowIn("Cámara")} Aún puedes elegir fotos.`,
      missing: "Este navegador no ofrece cámara. Aún puedes elegir fotos.",
      busy: "La cámara se ha detenido o la está usando otra app.",
    },
    readout: {
      latitude: "Latitud",
      longitude: "Longitud",
      accuracy: "Precisión",
      altitude: "Altitud",
      azimuth: "Acimut",
      tilt: "Inclinación",
    },
  },

  unstored: {
    title: (count) => `No se ${count === 1 ? "ha" : "han"} podido guardar ${photos(count)}`,
    advice:
      "Puede que el teléfono esté lleno. Libera espacio y reinténtalo, o guarda en tus archivos. Si cierras la app ahora, perderás las fotos.",
    save: "Guardar en archivos",
  },

  voice: {
    title: "Nota de voz",
    record: "Grabar una nota de voz",
    stop: "Detener",
    recording: "Grabando",
    limit: (minutes) => `Se detiene sola justo antes de los ${minutes} minutos.`,
    play: "Cargar la nota de voz",
    save: "Guardar en archivos",
    delete: "Eliminar grabación",
    confirmDelete: "¿Eliminar esta nota de voz? No se ha enviado.",
    send: "Enviar nota de voz",
    unsent: "La nota de voz aún no se ha enviado.",
    refused: (reason) => `La nota de voz no se ha admitido y se conserva aquí. ${reason}`,
    trouble: {
      denied: `El micrófono está bloqueado. ${allowIn("Micrófono")}`,
      missing: "Este navegador no ofrece micrófono o no puede grabar.",
      busy: "El micrófono no se ha iniciado. Puede que lo use una llamada u otra app.",
      full: "La grabación se ha detenido porque el teléfono no guarda más. Lo dicho hasta ahora se conserva.",
    },
  },

  place: {
    title: "Posición",
    map: "Mapa",
    none: "Ninguna",
    noneLead: "Estas fotos no tienen posición.",
    here: "Donde estoy ahora",
    noFix: "Esperando la posición…",
    denied: "La posición está bloqueada",
    pinHint: "Toca el mapa para marcar la posición a mano.",
    source: { device: "Del teléfono", manual: "Marcada a mano", exif: "De la foto" },
    omit: "Sin posición",
    staysInOriginal: "Los miembros del proyecto aún pueden leer la posición en la foto original. El público no.",
    undo: "Deshacer",
  },

  map: {
    imagery: "Satélite",
    areas: "Áreas",
    zoomIn: "Acercar",
    zoomOut: "Alejar",
    townCredit: "Ciudades: GeoNames",
    streetCredit: "© colaboradores de OpenStreetMap",
    compassLetters: ["N", "E", "S", "O"],
  },
};
