import type { Project } from "../shared/api-types";
import { can, hasFeature } from "./state";
import { text } from "./text";
import { Icon } from "./ui/Icon";

const allTabs = ["feed", "map", "camera", "tasks", "paths", "photos", "inbox", "settings"] as const;
export type Tab = (typeof allTabs)[number];

/** The tabs for a project. */
export function tabsOf(project: Project | undefined, hasPaths: boolean): Tab[] {
  const isOffered: Partial<Record<Tab, boolean>> = {
    feed: hasFeature(project, "feed"),
    map: hasFeature(project, "map"),
    tasks: hasFeature(project, "tasks") && can(project, "see_tasks"),
    paths: hasFeature(project, "paths") || hasPaths,
  };
  return allTabs.filter((name) => isOffered[name] ?? true);
}

interface Props {
  tabs: Tab[];
  tab: Tab;
  counts: Partial<Record<Tab, number>>;
  onChoose(tab: Tab): void;
}

export function TabBar({ tabs, tab, counts, onChoose }: Props): JSX.Element {
  return (
    <nav className="tab-bar" aria-label={text.tabs.label}>
      {tabs.map((name) => {
        const count = counts[name] ?? 0;
        const describe =
          name === "tasks" ? text.tasks.fresh : name === "photos" ? text.photos.unsent : text.inbox.unread;
        return (
          <button
            key={name}
            type="button"
            aria-current={name === tab ? "page" : undefined}
            onClick={() => onChoose(name)}
          >
            <Icon name={name} />
            {text.tabs[name !== "photos" ? name : tabs.includes("feed") ? "posts" : "reports"]}
            {count > 0 && (
              <span className="count" title={describe({ count })}>
                {count}
              </span>
            )}
          </button>
        );
      })}
    </nav>
  );
}
