import { count } from "../../format";

export const counted = (value: number, one: string, many: string): string =>
  `${count(value)} ${value === 1 ? one : many}`;

export const photos = (value: number): string => counted(value, "Foto", "Fotos");

export const reportCount = (value: number): string => counted(value, "Meldung", "Meldungen");

export const allowIn = (what: string): string =>
  `iPhone: Einstellungen › Apps › Safari › ${what}. Android: das Symbol links der Adresse oder die Website-Einstellungen der App.`;
