import { useState } from "react";
import type { Project, ReportFeature } from "../../shared/api-types";
import { text } from "../text";
import { usePinch } from "./gestures";
import { Picture } from "./Picture";
import { cardURL } from "./posts";
import { openSheet } from "./sheet-stack";

interface Props {
  project: Project;
  post: ReportFeature;
  /** True inside the post's own sheet. */
  isOpen?: boolean;
}

/** A post's photos, followed by the others of its place's album. */
export function Carousel({ project, post, isOpen }: Props): JSX.Element {
  const { photos, album = [], title } = post.properties;
  const slides = [...photos.map((photo) => ({ report_id: post.id, title, card_url: cardURL(photo) })), ...album];
  const [shown, setShown] = useState(0);
  const { width = 4, height = 3 } = photos[0]?.public_copy ?? photos[0] ?? {};
  const pinch = usePinch();

  return (
    <div className="carousel" {...pinch}>
      <ul
        aria-label={text.post.album}
        style={{ aspectRatio: String(Math.min(Math.max(width / height, 0.8), 1.9)) }}
        onScroll={({ currentTarget }) => setShown(Math.round(currentTarget.scrollLeft / currentTarget.clientWidth))}
      >
        {slides.map((slide, index) => (
          <li key={slide.card_url}>
            <button
              type="button"
              aria-label={slide.title || text.post.title}
              onClick={() => isOpen || openSheet("post", project, slide.report_id)}
            >
              <Picture url={slide.card_url} isDue={shown > 0 && index === shown + 1} />
              {slide.report_id !== post.id && <span className="slide-title">{slide.title}</span>}
            </button>
          </li>
        ))}
      </ul>
      {slides.length > 1 && (
        <span className="slide-number">{text.post.position({ index: shown + 1, count: slides.length })}</span>
      )}
    </div>
  );
}
