import { MarkedPicture } from "../marks/MarkedPicture";
import { text } from "../text";
import type { EarlierPhoto } from "./earlier-photo";
import { useEarlierPicture } from "./useEarlierPicture";

/** A job's photo, enlarged and with its marks. */
export function EarlierPicture({ earlier, alt }: { earlier: EarlierPhoto; alt: string }): JSX.Element {
  const url = useEarlierPicture(earlier);
  if (!url) return <p className="missing-picture">{text.jobs.pictureNotHere}</p>;
  return <MarkedPicture {...{ url, alt }} marks={(earlier.photo ?? earlier.own).marks} />;
}
