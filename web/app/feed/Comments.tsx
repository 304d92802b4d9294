import { type FormEvent, useState } from "react";
import type { CommentDraft, Project, ReportCommentPage, ReportFeature } from "../../shared/api-types";
import { valueIn } from "../../shared/field-values";
import { randomUUID } from "../../shared/uuid";
import * as format from "../format";
import { muteRevision } from "../people/mutes";
import { stored } from "../state";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useAttempt, useLoaded, useObserved } from "../ui/hooks";
import { FlagButton } from "./FlagButton";
import { callProject } from "./posts";
import { openSheet, requireAccount } from "./sheet-stack";

export function Comments({
  project,
  post,
  onChange,
}: {
  project: Project;
  post: ReportFeature;
  onChange(): void;
}): JSX.Element {
  const user = useObserved(stored).account?.user;
  const path = `/reports/${post.id}/comments`;
  const [limit, setLimit] = useState(100);
  const list = useLoaded(
    () => callProject<ReportCommentPage>(project, "GET", `${path}?limit=${limit}`),
    `${limit} ${useObserved(muteRevision)}`,
  );
  // The id changes only with the text, so a retry after a lost response adds no second comment.
  const [draft, setDraft] = useState({ id: randomUUID(), text: "" });
  const { isBusy, error, attempt } = useAttempt();

  const change = (method: string, id: string, body?: CommentDraft): void =>
    attempt(async () => {
      await callProject(project, method, `${path}/${id}`, body);
      if (body) setDraft({ id: randomUUID(), text: "" });
      list.reload();
      onChange();
    });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (requireAccount(project)) change("PUT", draft.id, { text: draft.text });
  };

  return (
    <section className="comments">
      <ul className="rows">
        {list.value?.items.map(({ id, author, text: words, created_at, withheld }) => (
          <li key={id}>
            <div className="row-text">
              <p className="byline">
                <button type="button" onClick={() => openSheet("person", project, author.name)}>
                  {author.name}
                </button>
                <span>{withheld ? valueIn(text.post.withheld, withheld) : format.ago(created_at)}</span>
              </p>
              <p className="prose">{words}</p>
            </div>
            {author.id === user?.id ? (
              <button
                type="button"
                className="button quiet"
                onClick={() => confirm(text.post.confirmDeleteComment) && change("DELETE", id)}
              >
                {text.post.delete}
              </button>
            ) : (
              <FlagButton project={project} post={post.id} comment={id} />
            )}
          </li>
        ))}
      </ul>
      {list.value?.next_cursor && limit < 1000 && (
        <button type="button" className="button" onClick={() => setLimit(1000)}>
          {text.feed.more}
        </button>
      )}
      <Alert message={error ?? list.error} />
      {!post.properties.withheld && (
        <form className="inline" onSubmit={submit}>
          <input
            aria-label={text.post.yourComment}
            placeholder={text.post.yourComment}
            value={draft.text}
            required
            onChange={({ target }) => setDraft({ id: randomUUID(), text: target.value })}
          />
          <button type="submit" className="button" disabled={isBusy}>
            {text.post.comment}
          </button>
        </form>
      )}
    </section>
  );
}
