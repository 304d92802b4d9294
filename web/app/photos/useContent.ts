import { useRef, useState } from "react";
import { asTyped, only, valueIn } from "../../shared/field-values";
import type { Filing } from "../forms/filing";
import { changeDrafts } from "../storage/drafts";
import type { LocalReport, ReportText } from "../storage/records";

type Change = (content: ReportText) => ReportText;

/** What was stored when the typing began, and what has been made of it. */
interface Typing {
  from: ReportText;
  to: ReportText;
}

/** A report's text while it is edited. What was not typed here follows what is stored, which others may change. */
export function useContent(
  report: LocalReport,
  filing: Filing | undefined,
): { content: ReportText; latest(): ReportText; change(change: Change): void } {
  const typing = useRef<Typing>();
  const [, setShown] = useState<Typing>();
  const isDraft = report.state === "draft";
  const stored = isDraft && filing ? filing.start(report.text) : (report.correction ?? report.text);

  // A draft is stored at every key, so there the typing is simply ahead of the store.
  const latest = (): ReportText =>
    !typing.current ? stored : isDraft ? typing.current.to : replay(typing.current, stored);
  const change = (change: Change): void => {
    const to = change(latest());
    typing.current = { from: stored, to };
    setShown(typing.current);
    if (isDraft) void changeDrafts(report, (draft) => Object.assign(draft, { text: to }));
  };
  return { content: latest(), latest, change };
}

function replay({ from, to }: Typing, onto: ReportText): ReportText {
  const isTyped = (key: string): boolean => asTyped(valueIn(from.fields, key)) !== asTyped(valueIn(to.fields, key));
  const pick = <Key extends keyof ReportText>(key: Key): ReportText[Key] => (from[key] === to[key] ? onto : to)[key];
  return {
    title: pick("title"),
    description: pick("description"),
    fields: { ...only(onto.fields, (key) => !isTyped(key)), ...only(to.fields, isTyped) },
    form: pick("form"),
    form_version: pick("form_version"),
  };
}
