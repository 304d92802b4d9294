import { useState } from "react";
import type { Project } from "../../shared/api-types";
import { SignOutButton } from "../account/SignOutButton";
import { mayEnter } from "../consent/consents";
import { EntrantSheet } from "../consent/EntrantSheet";
import { TermsLink } from "../consent/TermsLink";
import { sampleCounts } from "../core";
import { callProject } from "../feed/posts";
import { ShareButtons } from "../feed/ShareButtons";
import { OutboxSettings } from "../outbox/SaveOutbox";
import { AccountSheet } from "../people/AccountSheet";
import { MutedSheet } from "../people/MutedSheet";
import { nameOf } from "../people/names";
import { MapSettings } from "../saved-maps/MapSettings";
import { defaultPreferences, hasFeature, showsReadout, stored } from "../state";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { useObserved } from "../ui/hooks";
import { MessageButton } from "../ui/MessageButton";
import { Sheet } from "../ui/Sheet";
import { Steps } from "../ui/Steps";
import { Toggle } from "../ui/Toggle";
import { usePreferences } from "./usePreferences";

const { settings } = text;

interface Props {
  account: Account;
  onOpen(sheet: "projects" | "signIn" | "status" | "check"): void;
}

export function SettingsScreen({ account, onOpen }: Props): JSX.Element {
  const { project } = useObserved(stored);
  const [page, setPage] = useState<"guide" | "about">();
  const [isEditingAccount, setEditingAccount] = useState(false);
  const [sheet, setSheet] = useState<"entrant" | "muted">();
  const closeSheet = (): void => setSheet(undefined);
  const isAnonymous = account.user.is_anonymous;

  return (
    <div className="screen">
      <h1>{settings.title}</h1>
      <section className="panel">
        <h2>{isAnonymous ? text.around.anonymous : settings.signedInAs({ name: nameOf(account.user) })}</h2>
        {isAnonymous && <p className="muted">{text.around.anonymousHelp}</p>}
        <button type="button" className="button" onClick={() => onOpen("projects")}>
          {project ? text.projects.change({ name: project.name }) : text.projects.title}
        </button>
        {!isAnonymous && (
          <button
            type="button"
            className={account.user.has_password === false ? "button primary" : "button"}
            onClick={() => setEditingAccount(true)}
          >
            {account.user.has_password === false ? text.profile.keep : text.profile.title}
          </button>
        )}

        {isAnonymous ? (
          <button type="button" className="button" onClick={() => onOpen("signIn")}>
            {text.signIn.title}
          </button>
        ) : (
          <SignOutButton account={account} />
        )}
      </section>
      <div className="field-row">
        <button type="button" className="button" onClick={() => onOpen("status")}>
          {text.status.title}
        </button>
        <button type="button" className="button" onClick={() => onOpen("check")}>
          {text.check.title}
        </button>
      </div>
      {isEditingAccount && <AccountSheet account={account} onClose={() => setEditingAccount(false)} />}

      {project && hasFeature(project, "feed") && (
        <section className="panel">
          <h2>{project.name}</h2>
          {project.description && <p className="muted prose">{project.description}</p>}
          <ShareButtons project={project} title={project.name} />
          {mayEnter(project) && (
            <button type="button" className="button" onClick={() => setSheet("entrant")}>
              {text.contest.details}
            </button>
          )}
          <button type="button" className="button" onClick={() => setSheet("muted")}>
            {text.mute.title}
          </button>
          <MessageButton
            labels={{
              open: text.feedback.title,
              field: text.feedback.label,
              send: text.feedback.send,
              sent: text.feedback.sent,
            }}
            onSend={(message) => callProject(project, "POST", "/feedback", { text: message })}
          />
        </section>
      )}

      {sheet === "entrant" && project && <EntrantSheet {...{ account, project }} onClose={closeSheet} />}
      {sheet === "muted" && <MutedSheet onClose={closeSheet} />}
      {project?.is_public && <TermsLink project={project} className="button" />}

      <CapturePreferences project={project} />
      <MapSettings account={account} />
      <OutboxSettings account={account} />
      <div className="field-row">
        {(["guide", "about"] as const).map((name) => (
          <button key={name} type="button" className="button" onClick={() => setPage(name)}>
            {settings[name]}
          </button>
        ))}
      </div>
      {page && (
        <Sheet title={settings[page]} onClose={() => setPage(undefined)}>
          {page === "guide" ? <Steps steps={text.guide} /> : <About version={account.version} />}
        </Sheet>
      )}
    </div>
  );
}

function CapturePreferences({ project }: { project?: Project }): JSX.Element {
  const rules = project?.settings.capture;
  const { values, change, replace } = usePreferences();
  const counts = rules && sampleCounts(rules);
  const isRequired = Boolean(rules?.sample_count);
  const samples = counts && (values.sampleCount || isRequired) && Math.max(values.sampleCount ?? 0, counts.least);

  return (
    <section className="panel">
      <h2>{settings.capture}</h2>
      {counts && (
        <Toggle
          label={settings.average}
          help={isRequired ? settings.averageRequired : settings.averageHelp}
          isOn={Boolean(samples)}
          isFixed={isRequired}
          onChange={(isOn) => change({ sampleCount: isOn ? counts.usual : undefined })}
        />
      )}
      {counts && samples && (
        <label className="field">
          {settings.samples({ count: samples })}
          <input
            type="range"
            min={counts.least}
            max={counts.most}
            value={samples}
            onChange={({ target }) => change({ sampleCount: target.valueAsNumber })}
          />
        </label>
      )}
      <Toggle
        label={settings.readout}
        isOn={showsReadout(values, project)}
        onChange={(isOn) => change({ showsReadout: isOn })}
      />
      <Toggle
        label={settings.putAway}
        help={settings.putAwayHelp}
        isOn={values.sendsWhenPutAway}
        onChange={(sendsWhenPutAway) => change({ sendsWhenPutAway })}
      />
      <Toggle label={settings.vibrate} isOn={values.vibrates} onChange={(vibrates) => change({ vibrates })} />
      <button type="button" className="button" onClick={() => replace(defaultPreferences)}>
        {settings.reset}
      </button>
    </section>
  );
}

function About({ version }: { version: string }): JSX.Element {
  return (
    <div className="form">
      <p>{text.about.summary}</p>
      <p>{text.about.signing}</p>
      <p>{text.about.privacy}</p>
      <p className="muted">{text.about.version({ version, host: location.host })}</p>
      <a className="button" href="/assets/notices.txt" target="_blank" rel="noopener">
        {text.about.notices}
      </a>
      <a className="button" href="/" target="_blank" rel="noopener">
        {text.about.console}
      </a>
    </div>
  );
}
