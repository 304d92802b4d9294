import { count } from "../../format";

export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const allowIn = (what: string): string =>
  `On iPhone: Settings › Apps › Safari › ${what}. On Android: the icon left of the address, or the app's Site settings.`;
