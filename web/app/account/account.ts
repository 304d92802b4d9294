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
import { noteConsent } from "../consent/consents";
import { clearFeedCache } from "../feed/feed-cache";
import { fetchForms } from "../forms/form-store";
import { purgeProjectCache } from "../purge";
import { pictureCache } from "../report-map/picture-cache";
import { can } from "../state";
import { changeFile, unsentAttachments } from "../storage/attachments";
import { changeSetting, readRecord, readSetting, writeQuietly } from "../storage/database";
import { pruneJobCaches } from "../storage/job-caches";
import type { Account } from "../storage/records/account";
import { allReports, changeReport, projectIDOf, queue } from "../storage/reports";
import { pruneSavedMaps } from "../storage/saved-maps";
import { enrol, ensureKey } from "./device-key";
import { lostAccessOf } from "./lost-access";
import { prefetchOfflineData } from "./prefetch";
import { call, markIfExpired } from "./server";
import { announceSignIn, endLeftSignIns, leaveSignIn } from "./shared-sign-in";

type ServerInfo = Pick<Account, "projects" | "maxPhotosPerReport" | "version" | "canSendMail" | "canFindAddresses">;

export async function signIn(login: string, password: string): Promise<void> {
  await startSession(await call<Session>(undefined, "POST", "/session", { login, password }));
}

/** Accepts an invitation as the signed-in user, or with a new account. */
export async function join(secret: string, newAccount?: NewAccount): Promise<void> {
  await joinProject("/join", { secret, account: newAccount }, newAccount !== undefined);
}

/** Joins an open project as the signed-in user, or under a new nickname. `terms` is the version that was accepted. */
export async function participate(
  slug: string,
  { nickname, terms }: Pick<ParticipationRequest, "nickname" | "terms">,
): Promise<void> {
  await joinProject(`/projects/${slug}/participants`, { nickname, terms }, nickname !== undefined);
}

/** Joins a project that accepts anonymous reports, as the signed-in user or with a new anonymous account. */
export async function reportTo(slug: string): Promise<void> {
  const account = await readSetting("account");
  const isNew = !account || (account.isExpired === true && account.user.is_anonymous === true);
  if (!isNew && account?.projects.some((project) => project.slug === slug)) return chooseProject(slug);
  await joinProject(`/projects/${slug}/participants`, { anonymous: isNew }, isNew);
}

async function joinProject(path: string, request: JoinRequest | ParticipationRequest, isNew: boolean): Promise<void> {
  const account = isNew ? undefined : await readSetting("account");
  const joined = await call<Joined>(account?.token, "POST", path, request);
  if (joined.session) await startSession(joined.session);
  const user = (joined.session ?? account)?.user;
  if (user && "terms" in request && request.terms) await noteConsent(user.id, joined.project, { terms: request.terms });
  await refreshAccount();
  await chooseProject(joined.project.slug);
}

/** Signs out. Unsent work and the signing key stay on the phone, for when the same person signs in again. */
export async function signOut(account: Account): Promise<void> {
  await leaveSignIn(account);
  const anonymous = await readSetting("anonymous");
  await changeSetting("account", () => anonymous);
  await changeSetting("anonymous", () => undefined);
  await clearFeedCache();
  await pruneJobCaches();
  await pruneSavedMaps(anonymous);
  await writeQuietly(async ({ mapTiles }) => mapTiles.clear());
  await caches.delete(pictureCache).catch(() => undefined);
  void endLeftSignIns();
}

export async function chooseProject(slug: string): Promise<void> {
  await changeSetting("account", (account) => account && { ...account, chosen: slug });
  void refreshAccount();
}

/** Refetches the projects with their rules and forms, and enrols the key. Offline, the stored data stays in use. */
export async function refreshAccount(): Promise<void> {
  const account = await readSetting("account");
  if (!account || !navigator.onLine) return;
  try {
    // An expired sign-in works again once its account is reactivated, and a guest has no other way to sign in.
    if (account.isExpired) await call(account.token, "GET", "/session");
    const { serverInfo, listed } = await fetchServerInfo(account.token);
    await changeSetting("account", (now) =>
      now?.token === account.token
        ? withDefaultProject({ ...now, ...serverInfo, lostAccess: lostAccessOf(now, listed), isExpired: false })
        : now,
    );
    for (const { id, slug } of account.projects)
      if (!serverInfo.projects.some((now) => now.id === id)) await purgeProjectCache(slug);
    await pruneJobCaches();
    await pruneSavedMaps(await readSetting("account"));
    await requeueWhereAllowedAgain(account, serverInfo.projects);
    const [key, chosen] = [await readRecord("deviceKeys", account.user.id), (await readSetting("account"))?.chosen];
    // Anonymous users enrol only when they send, so that browsing leaves no trace in the history.
    if (key && chosen && !account.user.is_anonymous) await enrol(key.publicKey, chosen, account);
    await fetchForms({ ...account, ...serverInfo, chosen });
    await prefetchOfflineData({ ...account, ...serverInfo, chosen });
  } catch (error) {
    await markIfExpired(error, account.token);
  }
}

export async function startSession({ token, user }: Session): Promise<void> {
  const { serverInfo, listed } = await fetchServerInfo(token);
  if (!user.is_anonymous) await announceSignIn({ token, user });
  // Keep the anonymous account: its token is the only access to its reports, including unsent ones.
  const former = await readSetting("account");
  if (former?.user.is_anonymous && !user.is_anonymous) await changeSetting("anonymous", () => former);
  if (former?.user.is_anonymous && user.is_anonymous) await transferUnsentReports(former.user.id, user.id);
  // The sign-in may have ended because the key was revoked. Enrolling finds that out, so that the key is replaced.
  const key = await readRecord("deviceKeys", user.id);
  if (key && former?.chosen && former.user.id === user.id) await enrol(key.publicKey, former.chosen, { token, user });
  // Some browsers cannot store a key. Their photos go unsigned.
  await ensureKey(user.id).catch(() => undefined);
  await changeSetting("account", (before) => {
    const kept = before?.user.id === user.id && {
      chosen: before.chosen,
      consents: before.consents,
      lostAccess: lostAccessOf(before, listed),
    };
    return withDefaultProject({ token, user, ...serverInfo, ...kept });
  });
  await pruneJobCaches();
  await pruneSavedMaps(await readSetting("account"));
  void refreshAccount();
}

/** Moves unsent reports to a new anonymous account. The old one has no password, so it could never send them. */
async function transferUnsentReports(from: string, to: string): Promise<void> {
  for (const { id } of (await allReports()).filter(({ userID, state }) => userID === from && state !== "sent")) {
    await changeReport(id, (report) => {
      report.userID = to;
      for (const photo of report.photos) Object.assign(photo, { uploadURL: undefined, isUploaded: false });
    });
  }
}

/**
 * Chooses the only project, if none is chosen. It never replaces a choice, because photos are signed for one project.
 */
function withDefaultProject(account: Account): Account {
  const [first, second] = account.projects;
  return { ...account, chosen: account.chosen ?? (second ? undefined : first?.slug) };
}

async function requeueWhereAllowedAgain({ user }: Account, projects: Project[]): Promise<void> {
  for (const report of await allReports()) {
    const { state, failure } = report;
    const lackedAccess = failure?.status === 404 || (state === "refused" && failure?.status === 403);
    const isBack = projects.some(({ id, slug }) => slug === report.project && id === projectIDOf(report));
    if (!isBack || state === "draft" || report.userID !== user.id) continue;
    if (lackedAccess) await queue(report.id);
    for (const { id, failure: refusal } of unsentAttachments(report))
      if (refusal?.status === 403 || refusal?.status === 404)
        await changeReport(report.id, (now) => changeFile(now, id, { failure: undefined }));
  }
}

/** Refetches the user, after a change of the e-mail address or the password. */
export async function refreshUser({ token }: Account): Promise<void> {
  const user = await call<User>(token, "GET", "/session");
  await changeSetting("account", (now) => (now?.token === token ? { ...now, user } : now));
}

/** Fetches what the account keeps of the server, and all the projects that the user can see. */
async function fetchServerInfo(token: string): Promise<{ serverInfo: ServerInfo; listed: Project[] }> {
  const about = await call<About>(token, "GET", "/about");
  const listed: Project[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const path: string = `/projects?limit=1000&cursor=${encodeURIComponent(cursor)}`;
    const page = await call<ProjectPage>(token, "GET", path);
    listed.push(...page.items);
    cursor = page.next_cursor;
  }
  const serverInfo = {
    projects: listed.filter((project) => can(project, "post")),
    maxPhotosPerReport: about.limits.max_photos_per_report,
    version: about.version,
    canSendMail: about.can_send_mail,
    canFindAddresses: about.can_find_addresses,
  };
  return { serverInfo, listed };
}
