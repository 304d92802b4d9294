import type { Mark, PicturePoint } from "./api-types";

/** A point clamped to the picture and rounded to four decimals. */
export function point(x: number, y: number): PicturePoint {
  const tidy = (value: number): number => Math.round(Math.min(Math.max(value, 0), 1) * 10_000) / 10_000;
  return { x: tidy(x), y: tidy(y) };
}

/** Creates a mark of a default size, for a tap or a key press. */
export function placed(kind: string, colour: string, at: PicturePoint): Mark {
  if (kind === "text") return { kind, colour, at, text: "" };
  const inwards = (value: number): number => value + (value > 0.5 ? -0.15 : 0.15);
  const other = point(inwards(at.x), inwards(at.y));
  return kind === "arrow" ? { kind, colour, at: other, to: at } : { kind, colour, at, to: other };
}

/** Moves a mark. It stops at the picture's edge, so that the mark keeps its shape. */
export function moved(mark: Mark, dx: number, dy: number): Mark {
  const { at, to = at } = mark;
  const limited = (by: number, a: number, b: number): number =>
    Math.min(Math.max(by, -Math.min(a, b)), 1 - Math.max(a, b));
  const shift = ({ x, y }: PicturePoint): PicturePoint =>
    point(x + limited(dx, at.x, to.x), y + limited(dy, at.y, to.y));
  return { ...mark, at: shift(at), to: mark.to && shift(mark.to) };
}

export function stretched(mark: Mark, dx: number, dy: number): Mark {
  return { ...mark, to: mark.to && point(mark.to.x + dx, mark.to.y + dy) };
}

const identity = ({ kind, colour, at, to, text }: Mark): string =>
  JSON.stringify([kind, colour, at.x, at.y, to?.x, to?.y, text?.trim()]);

export function without(marks: Mark[], others: Mark[]): Mark[] {
  const known = new Set(others.map(identity));
  return marks.filter((mark) => !known.has(identity(mark)));
}

/** A three-way merge: applies the changes from `base` to `mine` to `theirs`. */
export function merged(base: Mark[], mine: Mark[], theirs: Mark[]): Mark[] {
  return [...without(theirs, without(base, mine)), ...without(mine, [...base, ...theirs])];
}
