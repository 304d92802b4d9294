import { useState } from "react";
import { valueIn } from "../../shared/field-values";
import * as format from "../format";
import { isIOS } from "../platform";
import type { KnownReceiver } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { Facts } from "../ui/Facts";
import { useObserved } from "../ui/hooks";
import { supportedKinds } from "./connections";
import { forgetReceiver, pairReceiver, receiver } from "./receiver";

const words = text.receiver;

/** Pairs an external receiver, and shows its output so that the user can check it. */
export function ReceiverPanel(): JSX.Element {
  const { known, stage, fix } = useObserved(receiver);
  const [baudRate, setBaudRate] = useState(known?.baudRate ?? 9600);
  const [error, setError] = useState<string>();
  const kinds = supportedKinds();
  const pair = (kind: KnownReceiver["kind"]): void => {
    setError(undefined);
    pairReceiver(kind, baudRate).catch((failure: Error) => {
      if (!/cancel|no port selected/i.test(failure.message)) setError(words.failed({ cause: failure.message }));
    });
  };

  return (
    <section className="panel" aria-label={words.title}>
      <h2>{words.title}</h2>
      {kinds.length === 0 && <p className="muted">{isIOS ? words.notOnIPhone : words.notInBrowser}</p>}
      {kinds.length > 0 && <output>{known ? `${known.name}: ${words.stage[stage]}` : words.lead}</output>}
      {fix && (
        <Facts
          facts={[
            [words.quality, valueIn(words.qualities, fix.quality ?? "")],
            [text.camera.readout.accuracy, `±${format.length(fix.accuracy)}`],
            [words.used, fix.satellites_used !== null && format.count(fix.satellites_used)],
            ["HDOP", fix.hdop !== null && format.count(fix.hdop)],
          ]}
        />
      )}
      <Alert message={error} />
      {stage !== "fixed" && stage !== "searching" && (
        <>
          {kinds.map((kind) => (
            <button key={kind} type="button" className="button" onClick={() => pair(kind)}>
              {words.scan[kind]}
            </button>
          ))}
          {kinds.includes("serial") && (
            <label className="toggle">
              {words.baudRate}
              <select value={baudRate} onChange={({ target }) => setBaudRate(Number(target.value))}>
                {[4800, 9600, 19_200, 38_400, 57_600, 115_200, 230_400, 460_800].map((rate) => (
                  <option key={rate}>{rate}</option>
                ))}
              </select>
            </label>
          )}
        </>
      )}
      {known && (
        <button type="button" className="button danger" onClick={forgetReceiver}>
          {words.forget}
        </button>
      )}
    </section>
  );
}
