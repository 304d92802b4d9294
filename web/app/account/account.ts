import type {
  About,
  Joined,
  JoinRequest,
  NewAccount,
  ParticipationRequest,
  Project,
  ProjectPage,
  Session,
  User,
} from "../../shared/api-types";
import { pictureCache } from "../around/kept-pictures";
import { forgetFeeds } from "../feed/kept-feed";
import { fetchForms } from "../forms/form-store";
import { forgetCopies } from "../purge";
import { can } from "../state";
import { changeSetting, readRecord, readSetting, writeQuietly } from "../storage/database";
import type { Account } from "../storage/records";
import { allReports, changeReport, projectIDOf, queue } from "../storage/reports";
import { enrol, ensureKey } from "./device-key";
import { fetchFieldData } from "./field-data";
import { call, noteExpiry } from "./server";

type Facts = Pick<Account, "projects" | "maxPhotosPerReport" | "version" | "canSendMail" | "canFindAddresses">;

export async function signIn(login: string, password: string): Promise<void> {
  await begin(await call<Session>(undefined, "POST", "/session", { login, password }));
}

/** Accepts an invitation as the signed-in user, or with a new account. */
export async function join(secret: string, newAccount?: NewAccount): Promise<void> {
  await enter("/join", { secret, account: newAccount }, newAccount !== undefined);
}

/** Joins an open project as the signed-in user, or under a new nickname. */
export async function participate(slug: string, nickname?: string): Promise<void> {
  await enter(`/projects/${slug}/participants`, { nickname }, nickname !== undefined);
}

/** Joins a project that takes anonymous reports: as whoever is signed in, or else as this phone. */
export async function reportTo(slug: string): Promise<void> {
  const account = await readSetting("account");
  const isNew = !account || (account.isExpired === true && account.user.is_anonymous === true);
  if (!isNew && account?.projects.some((project) => project.slug === slug)) return chooseProject(slug);
  await enter(`/projects/${slug}/participants`, { anonymous: isNew }, isNew);
}

async function enter(path: string, request: JoinRequest | ParticipationRequest, isNew: boolean): Promise<void> {
  const token = isNew ? undefined : (await readSetting("account"))?.token;
  const joined = await call<Joined>(token, "POST", path, request);
  if (joined.session) await begin(joined.session);
  await refreshAccount();
  await chooseProject(joined.project.slug);
}

/** Unsent work and the signing key stay, for when the same person signs in again. */
export async function signOut({ token }: Account): Promise<void> {
  const anonymous = await readSetting("anonymous");
  await changeSetting("account", () => anonymous);
  await changeSetting("anonymous", () => undefined);
  await forgetFeeds();
  await writeQuietly(async ({ mapTiles }) => mapTiles.clear());
  await caches.delete(pictureCache).catch(() => undefined);
  // With no network the sign-in is only forgotten, and expires on the server in time.
  await call(token, "DELETE", "/session").catch(() => undefined);
}

export async function chooseProject(slug: string): Promise<void> {
  await changeSetting("account", (account) => account && { ...account, chosen: slug });
  void refreshAccount();
}

/** Fetches the projects, their rules and forms again, and enrols the key. With no network, what is stored still holds. */
export async function refreshAccount(): Promise<void> {
  const account = await readSetting("account");
  if (!account || !navigator.onLine) return;
  try {
    // An ended sign-in works again once its account is reactivated, and a guest has no other way back in.
    if (account.isExpired) await call(account.token, "GET", "/session");
    const facts = await fetchFacts(account.token);
    await changeSetting("account", (now) =>
      now?.token === account.token ? withChoice({ ...now, ...facts, isExpired: false }) : now,
    );
    for (const { id, slug } of account.projects)
      if (!facts.projects.some((now) => now.id === id)) await forgetCopies(slug);
    await requeueWhereAllowedAgain(account, facts.projects);
    const [key, chosen] = [await readRecord("deviceKeys", account.user.id), (await readSetting("account"))?.chosen];
    // A resident who only looks leaves no trace in the history. Sending enrols the key too.
    if (key && chosen && !account.user.is_anonymous) await enrol(key.publicKey, chosen, account);
    await fetchForms({ ...account, ...facts, chosen });
    await fetchFieldData({ ...account, ...facts, chosen });
  } catch (error) {
    await noteExpiry(error, account.token);
  }
}

async function begin({ token, user }: Session): Promise<void> {
  const facts = await fetchFacts(token);
  // Its token is the only way back to its reports, the unsent ones too.
  const former = await readSetting("account");
  if (former?.user.is_anonymous && !user.is_anonymous) await changeSetting("anonymous", () => former);
  if (former?.user.is_anonymous && user.is_anonymous) await handOver(former.user.id, user.id);
  // A sign-in can have ended because its key was revoked, which the phone could then not be told.
  const key = await readRecord("deviceKeys", user.id);
  if (key && former?.chosen && former.user.id === user.id) await enrol(key.publicKey, former.chosen, { token, user });
  // Some browsers cannot store a key. Their photos go unsigned.
  await ensureKey(user.id).catch(() => undefined);
  await changeSetting("account", (before) =>
    withChoice({ token, user, ...facts, chosen: before?.user.id === user.id ? before.chosen : undefined }),
  );
  void refreshAccount();
}

/** Both accounts stand for this phone, and the old one has no password with which its unsent reports could go. */
async function handOver(from: string, to: string): Promise<void> {
  for (const { id } of (await allReports()).filter(({ userID, state }) => userID === from && state !== "sent")) {
    await changeReport(id, (report) => {
      report.userID = to;
      for (const photo of report.photos) Object.assign(photo, { uploadURL: undefined, isUploaded: false });
    });
  }
}

/** A choice is never replaced unasked: photos are signed for their project, and cannot be moved. */
function withChoice(account: Account): Account {
  const [first, second] = account.projects;
  return { ...account, chosen: account.chosen ?? (second ? undefined : first?.slug) };
}

async function requeueWhereAllowedAgain({ user }: Account, projects: Project[]): Promise<void> {
  for (const report of await allReports()) {
    const { state, failure } = report;
    const lackedAccess = failure?.status === 404 || (state === "refused" && failure?.status === 403);
    const isBack = projects.some(({ id, slug }) => slug === report.project && id === projectIDOf(report));
    if (lackedAccess && isBack && state !== "draft" && report.userID === user.id) await queue(report.id);
  }
}

/** After a change of the e-mail address or the password. */
export async function refreshUser({ token }: Account): Promise<void> {
  const user = await call<User>(token, "GET", "/session");
  await changeSetting("account", (now) => (now?.token === token ? { ...now, user } : now));
}

async function fetchFacts(token: string): Promise<Facts> {
  const about = await call<About>(token, "GET", "/about");
  const projects: Project[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const path: string = `/projects?limit=1000&cursor=${encodeURIComponent(cursor)}`;
    const page = await call<ProjectPage>(token, "GET", path);
    projects.push(...page.items.filter((project) => can(project, "post")));
    cursor = page.next_cursor;
  }
  return {
    projects,
    maxPhotosPerReport: about.limits.max_photos_per_report,
    version: about.version,
    canSendMail: about.can_send_mail,
    canFindAddresses: about.can_find_addresses,
  };
}
