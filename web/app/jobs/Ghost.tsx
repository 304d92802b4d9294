import type { EarlierPhoto } from "./earlier-photo";
import { useEarlierPicture } from "./useEarlierPicture";

/** An earlier photo, faint over the live view. It is fitted like the view, so the same framing lines up. */
export function Ghost({ earlier, opacity }: { earlier: EarlierPhoto; opacity: number }): JSX.Element | null {
  const url = useEarlierPicture(earlier);
  return url ? <img className="ghost" src={url} alt="" style={{ opacity }} /> : null;
}
