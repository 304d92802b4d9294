import { useState } from "react";
import { isOnline } from "../outbox/schedule";
import { isInstalled } from "../platform";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { type Check, checks, type Results } from "./progress";

const words = text.check;
/** What a phone can take and send photos without. */
const optional: Check[] = ["compass", "saving", "push"];
const lights = { passed: "good", skipped: "fair", failed: "bad" };

/** The outcome of each check, and the same as text for a bug report. */
export function CheckResults({ results, version }: { results: Results; version: string }): JSX.Element {
  const [copying, setCopying] = useState<"copied" | "failed">();
  const online = useObserved(isOnline);
  const all = checks.map((check) => ({ check, verdict: "skipped" as const, ...results[check] }));
  const failed = all.filter(({ verdict }) => verdict === "failed").length;
  const isUsable = all.every(({ check, verdict }) => verdict !== "failed" || optional.includes(check));
  const summary =
    failed > 0
      ? words.someFailed({ count: failed })
      : all.every(({ verdict }) => verdict === "passed")
        ? words.allPassed
        : words.noneFailed;
  const mode = isInstalled() ? "installed" : "in a browser tab";
  const report = [
    `Trigpoint ${version}, ${mode}, screen ${screen.width} × ${screen.height}`,
    navigator.userAgent,
    ...all.map(({ check, verdict, detail }) => `${check}: ${verdict}${detail ? ` (${detail})` : ""}`),
  ].join("\n");
  const copy = (): unknown =>
    navigator.clipboard.writeText(report).then(
      () => setCopying("copied"),
      () => setCopying("failed"),
    );

  return (
    <>
      <h2>{summary}</h2>
      {failed > 0 && <p>{`${words[isUsable ? "usable" : "unusable"]} ${words.remedy}`}</p>}
      {!online && <p className="callout">{words.flightMode}</p>}
      <ul className="check-results">
        {all.map(({ check, verdict }) => (
          <li key={check} className={`light-${lights[verdict]}`}>
            {words.names[check]} <small>{words.verdicts[verdict]}</small>
          </li>
        ))}
      </ul>
      <label className="field">
        <strong>{words.forReport}</strong>
        <textarea className="check-report" readOnly value={report} onFocus={({ target }) => target.select()} />
      </label>
      <footer className="sheet-actions">
        <output className="audience">{copying && words[copying === "copied" ? "copied" : "copyFailed"]}</output>
        <button type="button" className="button primary" onClick={copy}>
          {words.copy}
        </button>
      </footer>
    </>
  );
}
