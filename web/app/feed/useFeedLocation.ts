import { useEffect, useState } from "react";
import { distance } from "../core";
import type { FeedPosition } from "../storage/records/caches";

/** How long the first load waits for a position. The browser may be asking the user for permission. */
const timeoutMilliseconds = 1500;

export interface FeedLocation {
  spot?: FeedPosition;
  isSettled: boolean;
  /** True if the position is denied or unavailable. */
  isDenied: boolean;
  /** Chooses a position. Undefined returns to the phone's. */
  choose(spot?: FeedPosition): void;
  locate(): void;
}

/** The position to sort a feed around: the chosen one, else the phone's, else the last one used. */
export function useFeedLocation(last: FeedPosition | undefined): FeedLocation {
  const [own, setOwn] = useState<FeedPosition>();
  const [chosen, setChosen] = useState<FeedPosition>();
  const [isDenied, setDenied] = useState(false);
  const [hasWaited, setWaited] = useState(false);

  const locate = (): void =>
    navigator.geolocation?.getCurrentPosition(
      ({ coords: { latitude, longitude } }) => {
        setDenied(false);
        // Ignore small movements, which would reorder the feed while it is being read.
        setOwn((before) =>
          before && distance(before, { latitude, longitude }) < 100 ? before : { latitude, longitude },
        );
      },
      () => setDenied(true),
      { maximumAge: 120_000, timeout: 15_000 },
    );

  useEffect(() => {
    locate();
    const timer = setTimeout(() => setWaited(true), timeoutMilliseconds);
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
