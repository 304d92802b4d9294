import { useEffect, useState } from "react";
import { revision } from "../storage/database";
import type { LocalPhoto } from "../storage/records/reports";
import { readBytes } from "../storage/reports";
import { text } from "../text";
import { useObjectURL } from "../ui/hooks";
import { VideoMark } from "../videos/VideoMark";

export function Thumbnail({ photo }: { photo: LocalPhoto }): JSX.Element {
  const [picture, setPicture] = useState<Blob>();
  const url = useObjectURL(picture);
  useEffect(() => {
    let isWanted = true;
    // It is made after the photo is stored, or comes from the server, so it may not be there yet.
    const look = async (): Promise<void> => {
      const bytes = isWanted ? await readBytes("thumbnails", photo.id) : undefined;
      if (!bytes || !isWanted) return;
      isWanted = false;
      setPicture(new Blob([bytes], { type: "image/jpeg" }));
    };
    setPicture(undefined);
    void look();
    const unsubscribe = revision.subscribe(() => void look());
    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [photo.id]);
  return (
    <span className="thumbnail">
      {url ? <img src={url} alt="" /> : text.report.noPreview}
      <VideoMark video={photo.video} />
    </span>
  );
}
