import { useEffect } from "react";
import type { Project } from "../shared/api-types";
import { create, find } from "../shared/dom";

/** Gives the page, and the app that is installed from it, the name of a public project's organisation. */
export function useAppName(project: Project | undefined): void {
  const name = project?.is_public ? project.letterhead?.firm || project.name : undefined;
  useEffect(() => {
    if (!name) return;
    const link = find(document, "link[rel=manifest]", HTMLLinkElement);
    const plain = { title: document.title, href: link.getAttribute("href") ?? "" };
    const homeScreenTitle = create("meta", { name: "apple-mobile-web-app-title", content: name });
    document.title = name;
    document.head.append(homeScreenTitle);
    link.href = `/projects/${project?.slug}/app.webmanifest`;
    return () => {
      document.title = plain.title;
      homeScreenTitle.remove();
      link.href = plain.href;
    };
  }, [name, project?.slug]);
}
