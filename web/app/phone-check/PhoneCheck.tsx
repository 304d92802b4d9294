import { useEffect, useState } from "react";
import { askForCompass, trackCompass } from "../sensors/compass";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Sheet } from "../ui/Sheet";
import { checkSigning, checkStorage } from "./automatic-checks";
import { AutomaticStep, OfflineStep, PushStep, SavingStep } from "./BrowserSteps";
import { CameraStep } from "./CameraStep";
import { CheckResults } from "./CheckResults";
import {
  type Check,
  checks,
  forgetRestart,
  keepForRestart,
  type Result,
  type Results,
  resultsBeforeRestart,
} from "./progress";
import { CompassStep, PositionStep, useFixLog } from "./SensorSteps";

const words = text.check;

/** Walks through everything that only a real phone can show, and ends in a result for a bug report. */
export function PhoneCheck({ account, onClose }: { account: Account; onClose(): void }): JSX.Element {
  const [results, setResults] = useState(afterRestart);
  const current = results && checks.find((check) => !results[check]);
  const needsSensors = results !== undefined && !results.position;
  const log = useFixLog(needsSensors);
  useEffect(() => (needsSensors ? trackCompass() : undefined), [needsSensors]);
  useEffect(forgetRestart, []);

  const begin = (): void => {
    // Gravity, which tells how the phone is held, needs the compass's permission.
    void askForCompass();
    setResults({});
  };
  const restart = (): void => {
    keepForRestart(results ?? {});
    location.reload();
  };
  const stepFor = (check: Check): JSX.Element => {
    const onDone = (result: Result): void => setResults((before) => ({ ...before, [check]: result }));
    return {
      portrait: <CameraStep key={check} way="portrait" onDone={onDone} />,
      landscape: <CameraStep key={check} way="landscape" onDone={onDone} />,
      compass: <CompassStep onDone={onDone} />,
      position: <PositionStep {...{ log, onDone }} />,
      storage: <AutomaticStep key={check} run={checkStorage} onDone={onDone} />,
      signing: <AutomaticStep key={check} run={() => checkSigning(account)} onDone={onDone} />,
      saving: <SavingStep onDone={onDone} />,
      push: <PushStep {...{ account, onDone }} />,
      offline: <OfflineStep onRestart={restart} onDone={onDone} />,
    }[check];
  };

  return (
    <Sheet title={words.title} onClose={onClose}>
      {!results ? (
        <>
          <p>{words.lead}</p>
          <button type="button" className="button primary" onClick={begin}>
            {words.begin}
          </button>
        </>
      ) : current ? (
        <>
          <h2>
            {words.step({ number: checks.indexOf(current) + 1, steps: checks.length, name: words.names[current] })}
          </h2>
          {stepFor(current)}
        </>
      ) : (
        <CheckResults results={results} version={account.version} />
      )}
    </Sheet>
  );
}

/** An app that is back only now that there is a network did not start without one. */
function afterRestart(): Results | undefined {
  const results = resultsBeforeRestart();
  const offline: Result = navigator.onLine
    ? { verdict: "failed", detail: "started only with a network" }
    : { verdict: "passed" };
  return results && { ...results, offline };
}
