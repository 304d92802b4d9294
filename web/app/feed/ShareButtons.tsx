import { useState } from "react";
import type { Project } from "../../shared/api-types";
import { shareLink } from "../../shared/sharing";
import { text } from "../text";
import { pageOf } from "./posts";

/** Buttons that share a post, or the project if no post is given. Private projects have none. */
export function ShareButtons({
  project,
  post,
  title,
}: {
  project: Project;
  post?: string;
  title: string;
}): JSX.Element | null {
  const [outcome, setOutcome] = useState<"shared" | "copied" | "failed">("shared");
  const url = pageOf(project, post);
  const links = {
    [text.sharing.facebook]: `https://www.facebook.com/sharer/sharer.php?${new URLSearchParams({ u: url })}`,
    [text.sharing.x]: `https://x.com/intent/post?${new URLSearchParams({ url, text: title })}`,
  };
  if (!project.is_public) return null;
  return (
    <div className="actions share-buttons">
      <button type="button" className="button" onClick={() => shareLink(url, title).then(setOutcome)}>
        {text.sharing[outcome === "shared" ? (post ? "share" : "invite") : outcome]}
      </button>
      {Object.entries(links).map(([name, href]) => (
        <a key={name} className="button" href={href} target="_blank" rel="noreferrer">
          {name}
        </a>
      ))}
    </div>
  );
}
