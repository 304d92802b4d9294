import { useEffect, useState } from "react";
import { AnonymousJoin } from "./account/AnonymousJoin";
import { chooseProject } from "./account/account";
import { InstallAdvice } from "./account/InstallAdvice";
import { Invitation } from "./account/Invitation";
import { SignInForm } from "./account/SignInForm";
import { Welcome } from "./account/Welcome";
import { useAppName } from "./app-name";
import { openSheet, sheetStack } from "./feed/sheet-stack";
import { PublicFeed } from "./later/screens";
import { isInstalled, isIOS } from "./platform";
import { namedAccount, stored } from "./state";
import { Tabs } from "./Tabs";
import { text } from "./text";
import { useObserved } from "./ui/hooks";

export function App(): JSX.Element {
  const { account, project: chosen, hasSeenInstallAdvice } = useObserved(stored);
  const [link, forgetLink] = useLink();
  const [secret, slug, isSignedIn] = [link.get("join"), link.get("project"), account !== undefined];

  useEffect(() => {
    if (!slug || !isSignedIn) return;
    forgetLink();
    void chooseProject(slug);
  }, [slug, isSignedIn, forgetLink]);

  const [feed, post, news] = [link.get("feed"), link.get("post"), link.get("news")];
  const joined = account?.projects.find((project) => project.slug === feed);
  useEffect(() => {
    if (!joined) return;
    forgetLink();
    void chooseProject(joined.slug);
    if (post && sheetStack.get().length === 0) openSheet("post", joined, post);
  }, [joined?.slug, post]);

  // The feed of a project that the user has not joined names the app itself.
  useAppName(feed && !joined ? undefined : chosen);

  const reportTo = link.get("report");
  if (reportTo) return <AnonymousJoin key={reportTo} slug={encodeURIComponent(reportTo)} onLeave={forgetLink} />;
  if (feed && !joined) return <PublicFeed key={feed} slug={feed} {...{ post, account }} onLeave={forgetLink} />;
  // The invitation comes before the advice to install, because the installed app does not get the link.
  if (secret) return <Invitation secret={secret} account={namedAccount(account)} onDone={forgetLink} />;
  // An account without a password could not sign in to the installed app.
  if (isIOS && !isInstalled() && !hasSeenInstallAdvice && account?.user.has_password !== false)
    return <InstallAdvice />;
  if (account) {
    const topic = news ? { project: news, report_id: post, task_id: link.get("task") } : undefined;
    return <Tabs key={account.user.id} {...{ account, topic }} onTopicShown={forgetLink} />;
  }
  return (
    <Welcome title={text.appName}>
      <p className="muted">{text.signIn.lead}</p>
      <SignInForm />
    </Welcome>
  );
}

/** The parameters in the URL's fragment, which is never sent to the server, and a function that clears them. */
function useLink(): [URLSearchParams, () => void] {
  const [fragment, setFragment] = useState(location.hash);
  const [forget] = useState(() => (): void => {
    history.replaceState(null, "", location.pathname);
    setFragment("");
  });
  useEffect(() => {
    const follow = (): void => setFragment(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return [new URLSearchParams(fragment.slice(1)), forget];
}
