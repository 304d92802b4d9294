import { useState } from "react";
import type { FollowLink, Project } from "../../shared/api-types";
import { callProject } from "../feed/posts";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/hooks";

const words = text.following;

/** Gets the link to the page where a report's author follows it, adds to it or erases it, from any device. */
export function PrivateLink({ project, id }: { project: Project; id: string }): JSX.Element {
  const [url, setURL] = useState<string>();
  const [copying, setCopying] = useState<"copy" | "copied" | "notCopied">("copy");
  const { isBusy, error, attempt } = useAttempt();
  const get = async (): Promise<void> =>
    setURL((await callProject<FollowLink>(project, "POST", `/reports/${id}/link`)).url);
  const copy = (link: string): unknown =>
    navigator.clipboard.writeText(link).then(
      () => setCopying("copied"),
      () => setCopying("notCopied"),
    );

  return (
    <section className="panel private-link">
      <h2>{words.link}</h2>
      <small>{words.linkLead}</small>
      {url && <input readOnly aria-label={words.link} value={url} onFocus={({ target }) => target.select()} />}
      <div className="actions">
        {/* One button for both steps, so that it keeps the keyboard's focus. */}
        <button type="button" className="button" onClick={() => (url ? copy(url) : isBusy || attempt(get))}>
          {url ? words.copy : words.getLink}
        </button>
        {url && (
          <a className="button" href={url} target="_blank" rel="noreferrer">
            {words.open}
          </a>
        )}
      </div>
      {url && <output className="muted">{copying !== "copy" && words[copying]}</output>}
      <Alert message={error} />
    </section>
  );
}
