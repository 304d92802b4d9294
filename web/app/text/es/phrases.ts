import { count } from "../../format";

export const counted = (value: number, one: string, many: string): string =>
  `${count(value)} ${value === 1 ? one : many}`;

export const photos = (value: number): string => counted(value, "foto", "fotos");

export const reportCount = (value: number): string => counted(value, "aviso", "avisos");

export const allowIn = (what: string): string =>
  `En iPhone: Ajustes › Apps › Safari › ${what}. En Android: el icono a la izquierda de la dirección, o la configuración del sitio en la app.`;
