import { useRef, useState } from "react";
import { asTyped, filterValues, valueIn } from "../../shared/field-values";
import type { FormModel } from "../forms/form-model";
import { changeDrafts } from "../storage/drafts";
import type { LocalReport, ReportText } from "../storage/records/reports";

type Change = (content: ReportText) => ReportText;

/** The stored text when typing began, and the text after the typing. */
interface Typing {
  from: ReportText;
  to: ReportText;
}

/**
 * A report's text while it is edited. Values that were not typed here follow the stored ones, which others may change.
 */
export function useContent(
  report: LocalReport,
  formModel: FormModel | undefined,
): { content: ReportText; latest(): ReportText; change(change: Change): void } {
  const typing = useRef<Typing>();
  const [, setShown] = useState<Typing>();
  const isDraft = report.state === "draft";
  const stored = isDraft && formModel ? formModel.start(report.text) : (report.correction ?? report.text);

  // A draft is stored at every keystroke, so its typed text is always the newest.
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
    fields: { ...filterValues(onto.fields, (key) => !isTyped(key)), ...filterValues(to.fields, isTyped) },
    form: pick("form"),
    form_version: pick("form_version"),
  };
}
