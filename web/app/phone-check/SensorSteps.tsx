import { useEffect, useRef, useState } from "react";
import { attitude, compass } from "../sensors/compass";
import { watchPhone } from "../sensors/phone-position";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import type { Result, StepProps } from "./progress";
import { Step } from "./Step";

const sectorCount = 8;

/** Passes once the compass has pointed in every direction. */
export function CompassStep({ onDone }: StepProps): JSX.Element {
  const [sectors, setSectors] = useState<number[]>([]);
  const [{ azimuth }, state] = [useObserved(attitude), useObserved(compass)];
  const sector = azimuth === undefined ? undefined : Math.floor((azimuth / 360) * sectorCount);
  const detail = `${state}, ${sectors.length} of ${sectorCount} directions`;
  useEffect(() => {
    if (sector !== undefined && !sectors.includes(sector)) setSectors([...sectors, sector]);
    else if (sectors.length === sectorCount) onDone({ verdict: "passed", detail });
  }, [sector, sectors]);
  return (
    <Step
      instruction={text.check.compass}
      onSkip={() => onDone({ verdict: state === "working" ? "skipped" : "failed", detail })}
    >
      <progress max={sectorCount} value={sectors.length} aria-label={text.check.names.compass} />
      {state !== "working" && <p className="callout">{text.status.compass[state]}</p>}
    </Step>
  );
}

/** When each fix came and how good it was. Where it was is not kept. */
export interface FixLog {
  startedAt: number;
  fixes: { at: number; accuracy: number }[];
  isDenied?: boolean;
}

/** Logs the phone's fixes from when `isActive` first holds, so that the other steps fill the time that this needs. */
export function useFixLog(isActive: boolean): FixLog {
  const log = useRef<FixLog>({ startedAt: 0, fixes: [] }).current;
  useEffect(() => {
    if (!isActive) return undefined;
    log.startedAt = performance.now();
    let lastTime: number | undefined;
    return watchPhone(
      ({ accuracy, time }) => {
        if (time !== lastTime) log.fixes.push({ at: performance.now(), accuracy });
        lastTime = time;
      },
      () => Object.assign(log, { isDenied: true }),
    );
  }, [isActive]);
  return log;
}

/** How long fixes are watched for: at least, and at most while there are too few. */
const [usualSeconds, longestSeconds] = [15, 45];

export function PositionStep({ log, onDone }: StepProps & { log: FixLog }): JSX.Element {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const look = (): void => {
      const elapsed = (performance.now() - log.startedAt) / 1000;
      if (log.isDenied || elapsed >= (log.fixes.length >= 3 ? usualSeconds : longestSeconds)) onDone(resultOf(log));
      else setSeconds(elapsed);
    };
    const timer = setInterval(look, 250);
    return () => clearInterval(timer);
  }, []);
  return (
    <Step instruction={text.check.position} onSkip={() => onDone({ ...resultOf(log), verdict: "skipped" })}>
      <progress
        max={seconds < usualSeconds ? usualSeconds : longestSeconds}
        value={seconds}
        aria-label={text.check.names.position}
      />
    </Step>
  );
}

function resultOf({ startedAt, fixes, isDenied }: FixLog): Result {
  const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;
  const [first, now] = [fixes[0], performance.now()];
  if (!first) return { verdict: "failed", detail: isDenied ? "denied" : `no fix in ${seconds(now - startedAt)}` };
  const gaps = fixes.map(({ at }, index) => (fixes[index + 1]?.at ?? now) - at).sort((a, b) => a - b);
  const detail = [
    `${fixes.length} fixes in ${seconds(now - startedAt)}`,
    `first after ${seconds(first.at - startedAt)}`,
    `usually ${seconds(gaps[gaps.length >> 1] ?? 0)} apart, at most ${seconds(Math.max(...gaps))}`,
    `best ±${Math.round(Math.min(...fixes.map(({ accuracy }) => accuracy)))} m`,
  ];
  return { verdict: fixes.length > 1 ? "passed" : "failed", detail: detail.join(", ") };
}
