import { useLoaded, useObjectURL } from "../ui/hooks";
import { type EarlierPhoto, keyOf, loadEarlier } from "./earlier-photo";

/** The URL of the best picture to be had: the thumbnail, until the large one has loaded. */
export function useEarlierPicture(earlier: EarlierPhoto): string | undefined {
  const small = useLoaded(() => loadEarlier(earlier, "small"), keyOf(earlier));
  const large = useLoaded(() => loadEarlier(earlier, "large"), keyOf(earlier));
  return useObjectURL(large.value ?? small.value);
}
