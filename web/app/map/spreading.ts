// Lays out pins that would cover each other. Everything is in pixels.

type Point = { x: number; y: number };

/** The distance between pins at which a finger can tell them apart. */
const spacing = 32;

/** Groups items by the first that each lies too close to. */
export function crowdsOf<Item>(items: Item[], pointOf: (item: Item) => Point): Item[][] {
  const crowds: { centre: Point; members: Item[] }[] = [];
  for (const item of items) {
    const point = pointOf(item);
    const crowd = crowds.find(({ centre }) => Math.hypot(centre.x - point.x, centre.y - point.y) < spacing * 0.75);
    if (crowd) crowd.members.push(item);
    else crowds.push({ centre: point, members: [item] });
  }
  return crowds.map(({ members }) => members);
}

/** Spots on rings around a centre, which is left free. */
export function spreadAround({ x, y }: Point, count: number): [x: number, y: number][] {
  const spots: [number, number][] = [];
  for (let ring = 1; spots.length < count; ring += 1) {
    const onRing = Math.min(6 * ring, count - spots.length);
    for (let index = 0; index < onRing; index += 1) {
      const angle = (2 * Math.PI * index) / onRing;
      spots.push([x - ring * spacing * Math.cos(angle), y - ring * spacing * Math.sin(angle)]);
    }
  }
  return spots;
}
