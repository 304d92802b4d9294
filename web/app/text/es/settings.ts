import * as format from "../../format";
import type { settings as english } from "../en/settings";
import { allowIn, counted } from "./phrases";

export const settings: typeof english = {
  status: {
    title: "Estado",
    level: { good: "Bien", fair: "Mejorable", bad: "Requiere atención" },
    position: {
      name: "Posición",
      good: (accuracy) => `Precisión de ${format.length(accuracy)}.`,
      rough: (accuracy) =>
        `Precisión de solo ${format.length(accuracy)}. Aléjate de edificios y árboles, y activa la ubicación exacta.`,
      waiting: "Aún no hay posición. Sal a cielo abierto y comprueba que la ubicación del teléfono está activada.",
      denied: `Bloqueada. ${allowIn("Ubicación")}`,
    },
    camera: {
      name: "Cámara",
      good: (width, height) => `${width} × ${height}.`,
      low: (width, height) =>
        `Solo ${width} × ${height}, aunque se pidió el tamaño completo. Haz las fotos con la app de cámara del teléfono y elígelas aquí.`,
    },
    compass: {
      name: "Brújula",
      working: "Funciona. Mantén el teléfono lejos de metales e imanes.",
      needsPermission: "Necesita tu permiso.",
      denied: "Bloqueada. Cierra la app del todo, ábrela de nuevo y permite el movimiento y la orientación.",
      silent:
        "Sin lecturas, así que las fotos no tendrán dirección. Mueve el teléfono en forma de ocho o permite los sensores de movimiento en este sitio.",
    },
    storage: {
      name: "Almacenamiento",
      free: (bytes) => `Espacio libre: ${format.bytes(bytes)}.`,
      low: "Queda poco espacio. Envía tus fotos o libera espacio.",
      persistent: "El navegador conservará las fotos sin enviar.",
      evictable:
        "El navegador puede borrar las fotos sin enviar si el teléfono se llena. Instala la app para evitarlo.",
      ask: "Pedir que las conserve",
    },
    connection: {
      name: "Conexión",
      good: "El servidor responde.",
      checking: "Comprobando…",
      offline: "Sin conexión. Las fotos esperan en el teléfono y se envían cuando la haya.",
      unreachable:
        "Hay conexión, pero el servidor no responde. Mira si la wifi tiene una página de acceso. Las fotos esperan en el teléfono.",
      notCached:
        "La app aún no está guardada para usarla sin conexión: mantenla abierta y comprueba que el teléfono confía en el certificado del servidor.",
    },
    galileo: {
      received: (satellites) => `Se recibe de ${counted(satellites, "satélite", "satélites")}.`,
      absent: "No se recibe. Entre los satélites que capta el receptor no hay ninguno de Galileo.",
      unknown: "Se desconoce. El navegador no dice qué satélites usa el teléfono; un receptor externo, sí.",
    },
    revoked:
      "Este proyecto ha revocado la clave de este teléfono, así que sus fotos quedan marcadas. Cierra la sesión e iníciala de nuevo para tener otra clave.",
  },

  settings: {
    title: "Ajustes",
    signedInAs: (name) => `Sesión iniciada como ${name}`,
    signOut: "Cerrar sesión",
    confirmSignOut: (items) =>
      `Hay ${counted(items, "elemento", "elementos")} sin enviar. Todo se queda en este teléfono hasta que vuelvas a iniciar sesión. ¿Cerrar sesión?`,
    capture: "Al hacer fotos",
    average: "Promediar la posición",
    averageHelp: "Más lento, pero más estable.",
    averageRequired: "Este proyecto lo exige.",
    samples: (count) => counted(count, "muestra", "muestras"),
    readout: "Mostrar posición y dirección en el visor",
    putAway: "Enviar al guardar el teléfono",
    putAwayHelp: "Solo en proyectos privados, y salvo que hayas abierto el borrador.",
    vibrate: "Vibrar al guardar una foto",
    reset: "Restablecer",
    outbox: "Si el servidor ya no existe",
    outboxHelp:
      "Guarda en un archivo lo que no se ha enviado. Quien administre un servidor puede leerlo con «trigpoint import».",
    saveOutbox: "Guardar la bandeja de salida",
    guide: "Instrucciones",
    about: "Acerca de",
  },

  guide: [
    "Apunta con la cámara y espera a ver «Listo». La línea sobre el disparador dice qué falta.",
    "Haz una o varias fotos. Cada una se firma y se guarda en el teléfono al momento.",
    "Toca Enviar, o toca antes la miniatura para rellenar el formulario, grabar una nota de voz o comprobar la posición.",
    "Guarda el teléfono. En un proyecto privado, un borrador que no hayas abierto también se envía. Sin cobertura, los avisos esperan en Fotos. En iPhone solo se envían con la app abierta.",
    "Si algo no funciona, en Estado verás por qué y qué hacer.",
  ],

  about: {
    summary: "Trigpoint lleva una foto, con dónde y cuándo se hizo, a quienes se ocupan de ella.",
    version: (version, host) => `Versión ${version}, en ${host}`,
    signing:
      "Este teléfono firma cada foto con una clave que nunca sale de él. Eso prueba que nada cambió después, no que la escena o la posición fueran reales.",
    privacy: "La app se comunica con este servidor y con su servidor de mapas. No tiene rastreadores.",
    notices: "Licencias y créditos",
    console: "Abrir la consola",
  },
};
