// Numbers, dates and distances as the user's locale writes them.
import type { Position } from "../shared/position";

/** The browser's locale, or English if Intl rejects it. Some systems report a language such as "C". */
function usableLocale(): string {
  try {
    return new Intl.Locale(navigator.language).toString();
  } catch {
    return "en-001";
  }
}

const locale = usableLocale();
const region = new Intl.Locale(locale).maximize().region ?? "";
const usesFeet = ["US", "LR", "MM"].includes(region);

function withUnit(value: number, unit: string, maximumFractionDigits = 0): string {
  return new Intl.NumberFormat(locale, { style: "unit", unit, maximumFractionDigits }).format(value);
}

export const count = (value: number): string => value.toLocaleString(locale);

export const height = (metres: number): string =>
  usesFeet ? withUnit(metres / 0.3048, "foot") : withUnit(metres, "meter");

export function length(metres: number): string {
  if (metres < 1 && !usesFeet) return withUnit(metres, "meter", 2);
  if (metres < 1000) return height(metres);
  return usesFeet ? withUnit(metres / 1609.344, "mile", 1) : withUnit(metres / 1000, "kilometer", 1);
}

export function area(squareMetres: number): string {
  if (usesFeet) return withUnit(squareMetres / 4046.856, "acre", 3);
  return squareMetres < 1000 ? `${count(Math.round(squareMetres))} m²` : withUnit(squareMetres / 10_000, "hectare", 3);
}

export const seconds = (value: number): string => withUnit(value, "second");

export const age = (value: number): string => (value < 90 ? seconds(value) : withUnit(value / 60, "minute"));

export const bytes = (value: number): string =>
  value >= 1e9 ? withUnit(value / 1e9, "gigabyte", 1) : withUnit(value / 1e6, "megabyte", value < 1e7 ? 1 : 0);

export const fileSize = (value: number): string =>
  value < 1e6 ? withUnit(Math.ceil(value / 1e3), "kilobyte") : bytes(value);

export const angle = (degrees: number): string => `${count(Math.round(degrees) % 360)}°`;

export const degrees = (value: number, digits = 5): string =>
  `${value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits })}°`;

export const position = ({ latitude, longitude }: Position): string => `${degrees(latitude)}  ${degrees(longitude)}`;

export const moment = (time: number, timeStyle: "short" | "medium" | "long" = "short"): string =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle });

/** Formats the day of an ISO date or timestamp. A date without a time is the same in every time zone. */
export const day = (iso: string): string =>
  new Date(iso.includes("T") ? iso : `${iso}T12:00`).toLocaleDateString(locale, { dateStyle: "medium" });

export function ago(iso: string): string {
  const minutes = Math.max(0, (Date.now() - Date.parse(iso)) / 60_000);
  if (minutes >= 30 * 1440) return day(iso);
  const [size, unit] =
    minutes >= 1440 ? ([1440, "day"] as const) : minutes >= 60 ? ([60, "hour"] as const) : ([1, "minute"] as const);
  const words = new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" });
  return minutes < 1 ? words.format(0, "second") : words.format(-Math.floor(minutes / size), unit);
}

export const share = (fraction: number): string => fraction.toLocaleString(locale, { style: "percent" });

export const duration = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
