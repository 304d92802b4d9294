import { useEffect, useState } from "react";
import { distance } from "../core";
import type { Spot } from "../storage/records";

/** How long the first feed waits for the phone, which may be asking its user for permission. */
const patienceMilliseconds = 1500;

export interface Whereabouts {
  spot?: Spot;
  isSettled: boolean;
  /** The phone will not, or cannot, say where it is. */
  isDenied: boolean;
  /** Undefined goes back to the phone's position. */
  choose(spot?: Spot): void;
  locate(): void;
}

/** Where the feed is read: at a chosen spot, or else where the phone is, or else where it was read last. */
export function useSpot(last: Spot | undefined): Whereabouts {
  const [own, setOwn] = useState<Spot>();
  const [chosen, setChosen] = useState<Spot>();
  const [isDenied, setDenied] = useState(false);
  const [hasWaited, setWaited] = useState(false);

  const locate = (): void =>
    navigator.geolocation?.getCurrentPosition(
      ({ coords: { latitude, longitude } }) => {
        setDenied(false);
        // A fix that wanders must not shuffle what is being read.
        setOwn((before) =>
          before && distance(before, { latitude, longitude }) < 100 ? before : { latitude, longitude },
        );
      },
      () => setDenied(true),
      { maximumAge: 120_000, timeout: 15_000 },
    );

  useEffect(() => {
    locate();
    const timer = setTimeout(() => setWaited(true), patienceMilliseconds);
    return () => clearTimeout(timer);
  }, []);

  return {
    spot: chosen ?? own ?? last,
    isSettled: hasWaited || isDenied || own !== undefined,
    isDenied,
    choose: (spot) => setChosen(spot && { ...spot, isChosen: true }),
    locate,
  };
}
