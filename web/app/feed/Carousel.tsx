import { useState } from "react";
import type { Project, ReportFeature } from "../../shared/api-types";
import { text } from "../text";
import { usePinch } from "./gestures";
import { PhotoZoom } from "./PhotoZoom";
import { Picture } from "./Picture";
import { cardURL } from "./posts";
import { openSheet } from "./sheet-stack";

interface Props {
  project: Project;
  post: ReportFeature;
  /** True inside the post's own sheet, where a tap enlarges the photo. Elsewhere it opens that sheet. */
  isOpen?: boolean;
}

/** A post's photos, followed by the others of its place's album. */
export function Carousel({ project, post, isOpen }: Props): JSX.Element {
  const { photos, album = [], title } = post.properties;
  const slides = [
    ...photos.map((photo) => ({
      report_id: post.id,
      title,
      card_url: cardURL(photo),
      large_url: (photo.public_copy ?? photo).preview_url,
    })),
    ...album.map((entry) => ({ ...entry, large_url: entry.card_url })),
  ];
  const [shown, setShown] = useState(0);
  const { width = 4, height = 3 } = photos[0]?.public_copy ?? photos[0] ?? {};
  const [zoomed, setZoomed] = useState<number>();
  const pinch = usePinch();
  const enlarged = zoomed === undefined ? undefined : slides[zoomed];

  return (
    <>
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
                aria-label={
                  isOpen
                    ? text.report.enlarge({ name: slide.title || text.post.title })
                    : slide.title || text.post.title
                }
                onClick={() => (isOpen ? setZoomed(index) : openSheet("post", project, slide.report_id))}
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
      {enlarged && (
        <PhotoZoom
          title={enlarged.title || text.post.title}
          url={enlarged.large_url}
          fallback={enlarged.card_url}
          onClose={() => setZoomed(undefined)}
        />
      )}
    </>
  );
}
