import { useEffect, useState } from "react";
import { RequestError } from "../../shared/api";
import type { Project } from "../../shared/api-types";
import { SignInForm } from "../account/SignInForm";
import { call } from "../account/server";
import { Welcome } from "../account/Welcome";
import { useAppName } from "../app-name";
import { readRecord } from "../storage/database";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { Alert } from "../ui/Alert";
import { useLoaded } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { FeedScreen } from "./FeedScreen";
import { readerToken } from "./posts";
import { Sheets } from "./Sheets";
import { openSheet } from "./sheet-stack";

interface Props {
  slug: string;
  post: string | null;
  account?: Account;
  onLeave(): void;
}

/** A project's feed for someone who has not joined it, and may have no account. */
export function PublicFeed({ slug, post, account, onLeave }: Props): JSX.Element | null {
  const { value: project, error } = useLoaded(() => findProject(slug), slug + account?.token);
  useAppName(project);
  const [topRequests, setTopRequests] = useState(0);
  useEffect(() => void (project && post && openSheet("post", project, post)), [project?.slug, post]);

  if (error) {
    return (
      <Welcome title={text.appName}>
        <Alert message={error} />
        {account ? (
          <button type="button" className="button" onClick={onLeave}>
            {text.nickname.back}
          </button>
        ) : (
          <SignInForm />
        )}
      </Welcome>
    );
  }
  if (!project) return null;
  return (
    <div className="app">
      <main>
        <FeedScreen {...{ project, topRequests }} onPost={() => openSheet("join", project)} />
      </main>
      <nav className="tab-bar" aria-label={text.tabs.label}>
        <button type="button" aria-current="page" onClick={() => setTopRequests(topRequests + 1)}>
          <Icon name="feed" />
          {text.tabs.feed}
        </button>
        <button type="button" onClick={() => openSheet("join", project)}>
          <Icon name="camera" />
          {text.nickname.join}
        </button>
        {account && (
          <button type="button" onClick={onLeave}>
            <Icon name="close" />
            {text.nickname.back}
          </button>
        )}
      </nav>
      <Sheets />
    </div>
  );
}

async function findProject(slug: string): Promise<Project> {
  try {
    return await call(readerToken(), "GET", `/projects/${encodeURIComponent(slug)}`);
  } catch (error) {
    const cached = error instanceof RequestError && error.isTransient && (await readRecord("feeds", slug));
    if (!cached) throw error;
    return cached.project;
  }
}
