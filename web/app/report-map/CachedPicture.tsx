import { Picture } from "../feed/Picture";
import { text } from "../text";
import { loadCachedPicture } from "./picture-cache";

/** Shows a cached picture, or `fallback` if that cannot be loaded. */
export function CachedPicture({
  url,
  fallback,
  alt,
}: {
  url: string;
  fallback?: string | null;
  alt: string;
}): JSX.Element {
  const load = (wanted: string, token: string | undefined): Promise<Blob> =>
    loadCachedPicture(wanted, token).catch((error: unknown) =>
      fallback ? loadCachedPicture(fallback, token) : Promise.reject(error),
    );
  return <Picture {...{ url, alt, load }} isDue />;
}

export function AfterPhoto({ url }: { url: string }): JSX.Element {
  return (
    <figure className="spot-photo">
      <CachedPicture url={url} alt={text.around.after} />
      <figcaption>{text.around.after}</figcaption>
    </figure>
  );
}
