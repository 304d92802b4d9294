import { useEffect, useState } from "react";
import { call } from "../account/server";
import * as format from "../format";
import { isOnline } from "../outbox/schedule";
import { ReceiverPanel } from "../receiver/ReceiverPanel";
import { receiver } from "../receiver/receiver";
import { SkyMap } from "../receiver/SkyMap";
import { isLowResolution, startCamera, useCamera } from "../sensors/camera";
import { askForCompass, compass } from "../sensors/compass";
import { isPositionDenied, reading } from "../sensors/position";
import { askToPersist, measureSpace, space } from "../sensors/storage-space";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { WithRules } from "../wasm/WithRules";
import { worksOffline } from "../worker/updates";

interface Finding {
  level: "good" | "fair" | "bad";
  message: string;
  remedy?: { label: string; run(): void };
}

const { status } = text;

export function StatusScreen({ onCheck }: { onCheck(): void }): JSX.Element {
  const findings: [string, Finding][] = [
    [status.position.name, usePosition()],
    [status.camera.name, useCameraFinding()],
    [status.compass.name, useCompass()],
    [status.storage.name, useStorage()],
    [status.connection.name, useConnection()],
  ];
  return (
    <div className="screen">
      <ul className="findings">
        {findings.map(([name, { level, message, remedy }]) => (
          <li key={name} aria-label={name} className={`panel light-${level}`}>
            <h2>
              {name} <small>{status.level[level]}</small>
            </h2>
            <p>{message}</p>
            {remedy && (
              <button type="button" className="button" onClick={remedy.run}>
                {remedy.label}
              </button>
            )}
          </li>
        ))}
      </ul>
      <button type="button" className="button" onClick={onCheck}>
        {text.check.title}
      </button>
      <Galileo />
      <ReceiverPanel />
      <WithRules>
        <SkyMap />
      </WithRules>
    </div>
  );
}

function Galileo(): JSX.Element {
  const count = useObserved(receiver).heard?.galileo;
  return (
    <section className="panel" aria-label="Galileo">
      <h2>Galileo</h2>
      <p>
        {count === undefined
          ? status.galileo.unknown
          : count > 0
            ? status.galileo.received({ count })
            : status.galileo.absent}
      </p>
    </section>
  );
}

function usePosition(): Finding {
  const [{ fix, wait, isFallback, isStale, age = 0 }, isDenied] = [useObserved(reading), useObserved(isPositionDenied)];
  if (isDenied)
    return {
      level: "bad",
      message: status.position.denied,
      remedy: { label: text.tryAgain, run: () => location.reload() },
    };
  if (!fix) return { level: "bad", message: status.position.waiting };
  if (isStale) return { level: "fair", message: text.camera.lastFix({ age: format.age(age) }) };
  if (wait === "accuracy" || isFallback)
    return { level: "fair", message: status.position.rough({ accuracy: fix.accuracy }) };
  return {
    level: "good",
    message: `${status.position.good({ accuracy: fix.accuracy })} ${text.sheet.sources[fix.source]}.`,
  };
}

function useCameraFinding(): Finding {
  const state = useCamera();
  if (state.kind === "starting") return { level: "fair", message: text.camera.trouble.starting };
  if (state.kind === "paused")
    return {
      level: "fair",
      message: text.camera.trouble.paused,
      remedy: { label: text.camera.start, run: startCamera },
    };
  if (state.kind !== "live") {
    return {
      level: "bad",
      message: text.camera.trouble[state.kind],
      remedy: { label: text.tryAgain, run: startCamera },
    };
  }
  if (isLowResolution(state))
    return { level: "fair", message: status.camera.low({ width: state.width, height: state.height }) };
  return { level: "good", message: status.camera.good({ width: state.width, height: state.height }) };
}

function useCompass(): Finding {
  const state = useObserved(compass);
  const remedy = state === "needsPermission" ? { label: text.camera.turnOnCompass, run: askForCompass } : undefined;
  return {
    level: state === "working" ? "good" : state === "denied" ? "bad" : "fair",
    message: status.compass[state],
    remedy,
  };
}

function useStorage(): Finding {
  const { freeBytes, isLow, isPersistent } = useObserved(space);
  useEffect(() => void measureSpace(), []);
  const free = freeBytes === undefined ? "" : `${status.storage.free({ bytes: freeBytes })} `;
  if (isLow) return { level: "bad", message: free + status.storage.low };
  if (isPersistent) return { level: "good", message: free + status.storage.persistent };
  return {
    level: "fair",
    message: free + status.storage.evictable,
    remedy: { label: status.storage.ask, run: askToPersist },
  };
}

function useConnection(): Finding {
  const [online, isCached] = [useObserved(isOnline), useObserved(worksOffline)];
  const [answers, setAnswers] = useState<boolean>();
  useEffect(() => {
    if (!online) return;
    const check = (): void =>
      void call(undefined, "GET", "/about").then(
        () => setAnswers(true),
        () => setAnswers(false),
      );
    check();
    const timer = setInterval(check, 5000);
    return () => clearInterval(timer);
  }, [online]);
  if (!online) return { level: "fair", message: status.connection.offline };
  if (answers === undefined) return { level: "fair", message: status.connection.checking };
  if (!answers) return { level: "bad", message: status.connection.unreachable };
  return isCached
    ? { level: "good", message: status.connection.good }
    : { level: "fair", message: status.connection.notCached };
}
