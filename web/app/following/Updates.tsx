import type { ReportUpdate } from "../../shared/api-types";
import * as format from "../format";
import { text } from "../text";

const words = text.following;

/** The staff's public updates on a report, and what its reporter has added. */
export function Updates({ updates, isOwn }: { updates?: ReportUpdate[]; isOwn: boolean }): JSX.Element | null {
  if (!updates?.length) return null;
  return (
    <section className="updates">
      <h2>{words.updates}</h2>
      <ol>
        {updates.map(({ id, text: message, is_public, created_at }) => (
          <li key={id} className={is_public ? undefined : "addition"}>
            <p className="prose">{message}</p>
            <small>
              {!is_public && `${isOwn ? words.ownAddition : words.addition} · `}
              {format.moment(Date.parse(created_at))}
            </small>
          </li>
        ))}
      </ol>
    </section>
  );
}
