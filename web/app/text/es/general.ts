import type { general as english } from "../en/general";
import { counted, reportCount } from "./phrases";

export const general: typeof english = {
  appName: "Trigpoint",
  close: "Cerrar",
  cancel: "Cancelar",
  ok: "Aceptar",
  tryAgain: "Reintentar",

  tabs: {
    label: "Secciones",
    feed: "Muro",
    map: "Mapa",
    inbox: "Buzón",
    camera: "Cámara",
    tasks: "Tareas",
    paths: "Rutas",
    photos: "Fotos",
    status: "Estado",
    settings: "Ajustes",
  },

  start: {
    failed: "La app no puede iniciarse",
    insecure:
      "Los navegadores solo permiten la cámara, la posición y la firma por HTTPS. Pide la dirección https:// a quien administra este servidor.",
    broken:
      "No ha podido cargarse o abrir su almacenamiento. Comprueba la conexión, sal de la navegación privada y permite que este sitio guarde datos.",
  },

  errors: {
    unreachable: "No se puede conectar con el servidor.",
    notLoaded: "No se ha podido cargar esta parte de la app. Comprueba la conexión.",
    unexpected: "Ha respondido algo que no es el servidor, quizá la página de acceso de una wifi.",
  },

  install: {
    title: "Instálala antes de tu primera foto",
    why: "En iPhone, Safari borra las fotos de un sitio tras siete días sin uso. La app instalada tiene su propio almacenamiento.",
    steps: [
      "Toca el botón Compartir.",
      "Elige «Añadir a pantalla de inicio».",
      "Abre Trigpoint desde la pantalla de inicio e inicia sesión allí.",
    ],
    skip: "Seguir en el navegador",
  },

  signIn: {
    title: "Iniciar sesión",
    lead: "Inicia sesión una vez. Después, la app funciona sin cobertura.",
    login: "Usuario o correo electrónico",
    password: "Contraseña",
    offline: "Para iniciar sesión necesitas conexión.",
    othersWaiting: (reports) =>
      `${counted(reports, "aviso de este teléfono se enviará", "avisos de este teléfono se enviarán")} cuando su autor inicie sesión.`,
    expired: "Tu sesión ha caducado. Tus fotos están a salvo y se enviarán cuando inicies sesión.",
    stranded: (reports) =>
      `Hay ${reportCount(reports)} sin enviar. Todo sigue en este teléfono hasta que recuperes el acceso. Si no es posible, guarda el archivo y dáselo a un responsable.`,
    anonymously: "Seguir sin cuenta",
  },

  join: {
    title: "Únete al proyecto",
    lead: "Te han invitado. Elige un nombre y una contraseña.",
    name: "Nombre de usuario",
    password: (least) => `Contraseña de al menos ${least} caracteres`,
    create: "Crear cuenta y unirme",
    haveAccount: "Ya tengo cuenta",
    as: (name) => `Unirme como ${name}`,
    notNow: "Ahora no",
  },

  projects: {
    title: "Elige un proyecto",
    change: (name) => `Proyecto: ${name}`,
    none: "Aún no puedes añadir fotos a ningún proyecto. Pide el código QR a su responsable.",
    unavailable: (slug) => `No puedes añadir fotos a «${slug}». Ya no existe, requiere otra cuenta o te ha bloqueado.`,
    refresh: "Buscar de nuevo",
  },

  update: { ready: "Hay una versión nueva.", apply: "Actualizar" },
};
