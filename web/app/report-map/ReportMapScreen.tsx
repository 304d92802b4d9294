import { useEffect, useRef, useState } from "react";
import type { Box } from "../../map/view";
import type { MapReport, Project } from "../../shared/api-types";
import { readerToken } from "../feed/posts";
import { useFeedLocation } from "../feed/useFeedLocation";
import type { ReportMap } from "../map/field-map";
import { loadMaps } from "../map/load-maps";
import { isOnline } from "../outbox/schedule";
import { mapSource } from "../saved-maps/layers";
import { SaveMapSheet } from "../saved-maps/SaveMapSheet";
import { handlesReports, stored } from "../state";
import { readRecord, writeQuietly } from "../storage/database";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { statusName } from "../text/presets";
import { useIsVisible, useObserved } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { MapReportList } from "./MapReportList";
import { MapReportSheet } from "./MapReportSheet";
import { updateMapCache } from "./map-cache";
import { cachePictures } from "./picture-cache";
import { titleOf } from "./titles";
import { useCachedReports } from "./useCachedReports";

const words = text.around;
const picturesAhead = 24;

const markerTitle = (report: MapReport): string =>
  words.marker({ name: titleOf(report) || (text.language === "en" ? report.status : statusName(report.status)) });

interface Props {
  account: Account;
  project: Project;
  /** A message that confirms what has just been sent. */
  confirmation?: string;
  onReport(): void;
}

/** The map of nearby reports. It draws from the cache, which it refreshes whenever the map stops moving. */
export function ReportMapScreen({ account, project, confirmation, onReport }: Props): JSX.Element {
  const container = useRef<HTMLElement>(null);
  const [map, setMap] = useState<ReportMap>();
  const [view, setView] = useState<Box>();
  const [openID, setOpenID] = useState<string>();
  const [inView, setInView] = useState<MapReport[]>([]);
  const [viewToSave, setViewToSave] = useState<string>();
  const [isListing, setListing] = useState(false);
  const [showsClosed, setShowsClosed] = useState(false);
  const [trouble, setTrouble] = useState<"tooFar" | "offline">();
  const { spot, isDenied, locate } = useFeedLocation(undefined);
  const reports = useCachedReports(project.slug);

  useEffect(() => {
    let created: ReportMap | undefined;
    void Promise.all([loadMaps(), readRecord("mapCentres", project.slug)]).then(([{ ReportMap }, last]) => {
      if (!container.current) return;
      const options = {
        slug: project.slug,
        last: project.settings.is_sample ? undefined : last,
        hasHome: handlesReports(project),
        words: text.map,
        source: mapSource(project.slug, { label: text.savedMaps.offer, offer: setViewToSave }),
        onView: setView,
        onChoose: setOpenID,
      };
      created = new ReportMap(container.current, options);
      setMap(created);
    });
    return () => created?.remove();
  }, []);
  // Do not centre a sample project on the user, because its reports are elsewhere.
  useEffect(() => spot && map?.showMe(spot, project.settings.is_sample ? false : undefined), [map, spot]);

  // Refresh also when one of the user's own reports arrives or is withdrawn.
  const sentCount = useObserved(stored).reports.filter(({ state }) => state === "sent").length;
  const [online, isVisible] = [useObserved(isOnline), useIsVisible()];
  useEffect(() => {
    if (!view || !map || !isVisible) return;
    // Read it now, because the map may have been removed by the time that the write begins.
    const { centre } = map;
    void writeQuietly(async ({ mapCentres }) => mapCentres.put({ project: project.slug, ...centre }));
    const update = (): unknown =>
      updateMapCache(project.slug, view, readerToken()).then(
        (fits) => setTrouble(fits ? undefined : "tooFar"),
        () => setTrouble("offline"),
      );
    update();
    const timer = setInterval(update, 60_000);
    return () => clearInterval(timer);
  }, [view, map, online, isVisible, sentCount, account.isExpired]);

  useEffect(() => {
    const wanted = reports?.filter(({ is_open, after_url }) => is_open || (showsClosed && after_url)) ?? [];
    const shown = map?.show(wanted, markerTitle) ?? [];
    setInView(shown);
    void cachePictures(
      shown.slice(0, picturesAhead).map(({ thumbnail_url }) => thumbnail_url),
      readerToken(),
    );
  }, [map, view, reports, showsClosed]);

  const opened = reports?.find(({ id }) => id === openID);
  const note = trouble ?? (isDenied && !spot ? "denied" : undefined);
  return (
    <div className="around">
      <section ref={container} className="map" aria-label={words.title} />
      <div className="around-top">
        <h1>{project.name}</h1>
        <button type="button" className="button" onClick={() => setListing(true)}>
          {text.photos.list}
        </button>
        {note && <output>{words[note]}</output>}
        {confirmation && (
          <output key={confirmation} className="fleeting">
            {confirmation}
          </output>
        )}
      </div>
      <div className="around-bottom">
        <button
          type="button"
          className="button"
          aria-pressed={showsClosed}
          onClick={() => setShowsClosed(!showsClosed)}
        >
          {words.cleaned}
        </button>
        <button type="button" className="button primary" onClick={onReport}>
          {words.report}
        </button>
        <button
          type="button"
          className="button"
          aria-label={words.locate}
          onClick={() => {
            locate();
            if (spot) map?.showMe(spot, true);
          }}
        >
          <Icon name="arrow" />
        </button>
      </div>
      {viewToSave && <SaveMapSheet slug={project.slug} bbox={viewToSave} onClose={() => setViewToSave(undefined)} />}
      {isListing && (
        <MapReportList reports={inView} from={spot} onChoose={setOpenID} onClose={() => setListing(false)} />
      )}
      {opened && (
        <MapReportSheet
          key={opened.id}
          report={opened}
          {...{ account, project }}
          onClose={() => setOpenID(undefined)}
        />
      )}
    </div>
  );
}
