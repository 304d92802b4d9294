import type { MapReport, Project, ReportFeature } from "../../shared/api-types";
import { FlagButton } from "../feed/FlagButton";
import { callProject } from "../feed/posts";
import { Reference } from "../following/Reference";
import { Updates } from "../following/Updates";
import { useUpdates } from "../following/useUpdates";
import * as format from "../format";
import { isOnline, sendSoon } from "../outbox/schedule";
import { stored } from "../state";
import { revision } from "../storage/database";
import type { Account } from "../storage/records/account";
import { text } from "../text";
import { fieldName, shownValue, statusName } from "../text/presets";
import { Facts } from "../ui/Facts";
import { useLoaded, useObserved } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { AfterPhoto, CachedPicture } from "./CachedPicture";
import { queueSighting, sightingsOf } from "./sightings";
import { titleOf } from "./titles";

const words = text.around;

export function MapReportSheet(props: {
  report: MapReport;
  account: Account;
  project: Project;
  onClose(): void;
}): JSX.Element {
  const { report, account, project, onClose } = props;
  const online = useObserved(isOnline);
  const details = useLoaded(
    async () => (online ? callProject<ReportFeature>(project, "GET", `/reports/${report.id}`) : undefined),
    online,
  ).value?.properties;
  const own = useObserved(stored).reports.find(({ id }) => id === report.id);
  const isOwn = own !== undefined || details?.author?.id === account.user.id;
  const { reference, address } = details ?? own?.outcome ?? {};
  const updates = useUpdates(project, report.id) ?? own?.updates;
  const sightings = useLoaded(() => sightingsOf(account.user.id), useObserved(revision)).value;
  const isConfirmed = sightings?.some((one) => one.report === report.id && Date.now() - one.at < 86_400_000);
  const values = Object.entries(report.fields).map(([key, value]): [string, string] => [
    fieldName(key),
    shownValue({ key }, value),
  ]);
  return (
    <Sheet title={titleOf(report) || statusName(report.status)} onClose={onClose}>
      <div className="spot-photos">
        {report.card_url && (
          <figure className="spot-photo">
            <CachedPicture url={report.card_url} fallback={report.thumbnail_url} alt={words.photo} />
            {report.after_url && <figcaption>{words.before}</figcaption>}
          </figure>
        )}
        {report.after_url && <AfterPhoto url={report.after_url} />}
      </div>
      {report.awaits_release && <small>{words.awaitsRelease}</small>}
      <Reference {...{ reference, address }} />
      <Facts
        facts={[
          [words.reported, format.ago(report.created_at) + (isOwn ? words.byYou : "")],
          [words.state, titleOf(report) && statusName(report.status)],
          [words.seenBy, report.sightings > 0 && words.others({ count: report.sightings })],
          ...values,
        ]}
      />
      <Updates {...{ updates, isOwn }} />
      {isConfirmed && <output className="callout">{words.thanks}</output>}
      {report.is_open && !isOwn && !isConfirmed && (
        <button
          type="button"
          className="button primary"
          onClick={() => queueSighting(report.id, project.slug, account).then(sendSoon)}
        >
          {words.stillThere}
        </button>
      )}
      {!isOwn && <FlagButton project={project} post={report.id} />}
    </Sheet>
  );
}
