import { useEffect, useState } from "react";
import { chooseProject } from "./account/account";
import { InstallAdvice } from "./account/InstallAdvice";
import { Invitation } from "./account/Invitation";
import { Newcomer } from "./account/Newcomer";
import { SignInForm } from "./account/SignInForm";
import { Welcome } from "./account/Welcome";
import { trail, visit } from "./feed/trail";
import { Visitor } from "./feed/Visitor";
import { isInstalled, isIOS } from "./platform";
import { namedAccount, stored } from "./state";
import { Tabs } from "./Tabs";
import { text } from "./text";
import { useObserved } from "./ui/hooks";

export function App(): JSX.Element {
  const { account, hasSeenInstallAdvice } = useObserved(stored);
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
    if (post && trail.get().length === 0) visit("post", joined, post);
  }, [joined?.slug, post]);

  const reportTo = link.get("report");
  if (reportTo) return <Newcomer key={reportTo} slug={encodeURIComponent(reportTo)} onLeave={forgetLink} />;
  if (feed && !joined) return <Visitor key={feed} slug={feed} {...{ post, account }} onLeave={forgetLink} />;
  // The invitation comes first, because the link does not follow the user into the installed app.
  if (secret) return <Invitation secret={secret} account={namedAccount(account)} onDone={forgetLink} />;
  // An account with no password could not follow either.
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

/** What a link has put after the `#` of the address, which is never sent to the server. */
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
