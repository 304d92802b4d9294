import { Picture } from "../feed/Picture";
import { text } from "../text";
import { loadKeptPicture } from "./kept-pictures";

/** The thumbnail stands in for a larger picture that cannot be had. */
export function KeptPicture({
  url,
  fallback,
  alt,
}: {
  url: string;
  fallback?: string | null;
  alt: string;
}): JSX.Element {
  const load = (wanted: string, token: string | undefined): Promise<Blob> =>
    loadKeptPicture(wanted, token).catch((error: unknown) =>
      fallback ? loadKeptPicture(fallback, token) : Promise.reject(error),
    );
  return <Picture {...{ url, alt, load }} isDue />;
}

export function AfterPhoto({ url }: { url: string }): JSX.Element {
  return (
    <figure className="spot-photo">
      <KeptPicture url={url} alt={text.around.after} />
      <figcaption>{text.around.after}</figcaption>
    </figure>
  );
}
