// Generated from the server's openapi.json by `make api-types`. Do not edit.

export interface About {
  can_find_addresses: boolean;
  can_hide_faces?: boolean;
  can_search_by_picture?: boolean;
  can_send_mail: boolean;
  limits: Limits;
  version: string;
}

export interface AccountDeletion {
  password?: string;
}

export interface AccountEdit {
  email?: string;
  phone?: string;
  real_name?: string;
}

export interface AlbumEntry {
  card_url: string;
  report_id: string;
  title: string;
}

export interface Alert {
  field: string;
  value: string;
}

export interface AlertDraft {
  field: string;
  recipients: string[];
  value: string;
}

export interface AlertRule {
  field: string;
  id: string;
  recipients: Person[];
  value: string;
}

export interface AlertRulePage {
  items: AlertRule[];
  next_cursor: string | null;
}

export interface Annotations {
  editor: Person | null;
  marks: Mark[];
  updated_at: string | null;
  version: number;
}

export interface AnnotationsEdit {
  marks: Mark[];
  version: number;
}

export interface Area {
  geometry: MultiPolygon;
  id: string;
  properties: AreaProperties;
  type: string;
}

export interface AreaDraft {
  geometry: MultiPolygon;
  name: string;
}

export interface AreaEdit {
  name: string;
}

export interface AreaFeatureCollection {
  features: Area[];
  next_cursor: string | null;
  type: string;
}

export interface AreaProperties {
  area_m2: number;
  attributes: Record<string, string>;
  name: string;
}

export interface AreaTasksDraft {
  areas: string[];
  task: TaskDraft;
}

export interface Blackspot {
  geometry: MultiPolygon;
  properties: BlackspotProperties;
  type: string;
}

export interface BlackspotFeatureCollection {
  features: Blackspot[];
  next_cursor: string | null;
  type: string;
}

export interface BlackspotProperties {
  bbox: number[];
  centre: Point;
  clean_ups: number;
  count: number;
  earlier_count: number;
  nearest_place: string | null;
  open_count: number;
  open_reports: string[];
  rank: number;
  recent_count: number;
  returns: number;
}

export interface BrowserSignIn {
  session?: Session;
}

export interface BulkEdit {
  add?: Record<string, string[]>;
  clear?: string[];
  remove?: Record<string, string[]>;
  reports: ReportVersion[];
  set?: Record<string, string | number | boolean | string[] | null>;
}

export interface BulkReviewDraft {
  action: string;
  id?: string;
  internal_note?: string;
  reports: SeenReport[];
  text?: string;
}

export interface BulkReviewOutcome {
  reviewed: string[];
  skipped: UnreviewedReport[];
}

export interface CaptureEdit {
  accuracy_m?: number;
  allows_manual_position?: boolean;
  is_strict?: boolean;
  requires_stillness?: boolean;
  sample_count?: number | null;
}

export interface CaptureRecord {
  accuracy_m: number | null;
  altitude: number | null;
  altitude_datum: string | null;
  author_id: string | null;
  broken_rules: string[] | null;
  camera_make: string | null;
  camera_model: string | null;
  caption?: string;
  caption_source?: string;
  clock_error_s: number | null;
  device_time: string | null;
  fix: ReceivedFix | null;
  gps_time: string | null;
  heading: number | null;
  heading_reference: string | null;
  heading_source?: string;
  latitude: number | null;
  longitude: number | null;
  method: string | null;
  not_before?: string;
  position_source: string | null;
  project_id: string;
  sample_count: number | null;
  taken_local: string | null;
  tilt: number | null;
  time_source: string | null;
  utc_offset: string | null;
  utc_offset_source: string | null;
  version: number;
  was_still: boolean | null;
}

export interface CaptureRules {
  accuracy_m: number;
  allows_manual_position: boolean;
  is_strict: boolean;
  requires_stillness: boolean;
  sample_count: number | null;
}

export interface ChangedValue {
  name: string;
  new: string | number | boolean | string[] | null;
  old: string | number | boolean | string[] | null;
}

export interface ClientGallery {
  allows_downloads: boolean;
  clients?: string[];
  created_at: string;
  expires_on: string | null;
  fields: string[];
  filter: string;
  id: string;
  job: JobSummary | null;
  link_state: string;
  name: string;
  shows_marks: boolean;
  shows_notes: boolean;
  shows_videos: boolean;
  stamps_downloads: boolean;
  url?: string;
}

export interface ClientGalleryPage {
  items: ClientGallery[];
  next_cursor: string | null;
}

export interface ClusterMarker {
  geometry: Point;
  properties: ClusterProperties;
  type: string;
}

export interface ClusterMarkerFeatureCollection {
  features: ClusterMarker[];
  next_cursor: string | null;
  type: string;
}

export interface ClusterProperties {
  bbox: number[];
  count: number;
  report_id: string;
  thumbnail_url: string | null;
}

export interface CommentDraft {
  text: string;
}

export interface CommunityEdit {
  closes_on?: string | null;
  entry_limit?: number | null;
  feed_order?: string;
  flag_threshold?: number;
  opens_on?: string | null;
  rounding_m?: number | null;
}

export interface CommunitySettings {
  closes_on: string | null;
  entry_limit?: number;
  feed_order: string;
  flag_threshold: number;
  opens_on: string | null;
  rounding_m: number | null;
}

export interface Condition {
  field: string;
  value: string | number | boolean | string[] | null;
}

export interface ContestResult {
  basis: string;
  entries: PlacedEntry[];
  fingerprint: string;
  message: string;
  published_at: string | null;
  warnings: string[];
}

export interface Crew {
  id: string;
  members: Person[];
  name: string;
}

export interface CrewDraft {
  members: string[];
  name: string;
}

export interface CrewPage {
  items: Crew[];
  next_cursor: string | null;
}

export interface CrewSummary {
  id: string;
  name: string;
}

export interface Dashboard {
  areas: DashboardShare[];
  cleaned_count: number;
  count: number;
  kind_field: string | null;
  kinds: DashboardShare[];
  median_hours_to_clean: number | null;
  open_count: number;
  period_unit: string;
  periods: DashboardPeriod[];
  undated_count: number;
}

export interface DashboardPeriod {
  cleaned: number;
  reported: number;
  start: string;
}

export interface DashboardShare {
  count: number;
  name: string | null;
  open_count: number;
}

export interface DayCount {
  date: string;
  people: number;
  posts: number;
  views: number;
}

export interface DayCountPage {
  items: DayCount[];
  next_cursor: string | null;
}

export interface DeliveryProgress {
  attempts: number;
  error: string | null;
  next_attempt_at: string | null;
  state: string;
}

export interface Device {
  enrolled_at: string;
  fingerprint: string;
  id: string;
  name: string;
  public_key: string;
  revoked_at: string | null;
  user: Person;
}

export interface DeviceEnrolment {
  name: string;
  public_key: string;
}

export interface DevicePage {
  items: Device[];
  next_cursor: string | null;
}

export interface DigestChoice {
  is_wanted: boolean;
}

export interface EmptiedBin {
  erased: number;
  kept: number;
}

export interface Entrant {
  contact: string;
  real_name: string;
}

export interface ErasedContributions {
  reports: number;
}

export interface Event {
  action: string;
  actor: Person | null;
  at: string;
  changes?: ChangedValue[];
  details: string[];
  member: Person | null;
  report_id: string | null;
  task: TaskSummary | null;
}

export interface EventPage {
  items: Event[];
  next_cursor: string | null;
}

export interface EvidenceKey {
  fingerprint: string;
  public_key: string;
}

export interface FailedJob {
  attempts: number;
  created_at: string;
  error: string;
  id: number;
  kind: string;
  next_attempt_at: string | null;
}

export interface FailedJobPage {
  items: FailedJob[];
  next_cursor: string | null;
}

export interface Feedback {
  author: Person | null;
  created_at: string;
  text: string;
}

export interface FeedbackDraft {
  text: string;
}

export interface FeedbackPage {
  items: Feedback[];
  next_cursor: string | null;
}

export interface FieldTask {
  area: Area | null;
  assignee: Person;
  assignee_gets_no_mail?: boolean;
  assignee_reference?: string;
  attributes?: Record<string, string>;
  awaits_answer?: boolean;
  created_at: string;
  due: string | null;
  id: string;
  instructions: string;
  is_shutter_only?: boolean;
  min_photos: number;
  name: string;
  note: string;
  overdue_at?: string;
  paths: string[];
  photo_count: number;
  point: Point | null;
  reason: string | null;
  reference?: string;
  reports: string[];
  state: "new" | "open" | "provided" | "accepted" | "declined" | "returned" | "withdrawn";
  stop?: TaskStop;
  updated_at: string;
  version: number;
  worst_finding?: WorstFinding;
}

export interface FieldTaskPage {
  items: FieldTask[];
  next_cursor: string | null;
}

export interface Finding {
  check: string;
  outcome: string;
  reason: string;
  report_id: string | null;
  summary: string;
}

export interface FindingPage {
  items: Finding[];
  next_cursor: string | null;
}

export interface Flag {
  author: Person;
  counts: boolean;
  created_at: string;
  reason: string;
}

export interface FlagDraft {
  comment?: string;
  reason?: string;
}

export interface FollowLink {
  url: string;
}

export interface FormField {
  allows_other_choices?: boolean;
  choices?: string[];
  default?: string | number | boolean | string[] | null;
  help?: string;
  is_private?: boolean;
  is_required?: boolean;
  keeps_last_value?: boolean;
  key: string;
  kind: string;
  label?: string;
  maximum?: string | number | boolean | string[] | null;
  minimum?: string | number | boolean | string[] | null;
  shown_when?: Condition;
}

export interface FormsEdit {
  forms: ReportForm[];
  version?: number;
}

export interface GalleryDraft {
  allows_downloads?: boolean;
  expires_on?: string;
  fields?: string[];
  filter: string;
  id?: string;
  name: string;
  shows_marks?: boolean;
  shows_notes?: boolean;
  shows_videos?: boolean;
  stamps_downloads?: boolean;
}

export interface GalleryEdit {
  allows_downloads?: boolean;
  expires_on?: string | null;
  fields?: string[];
  name?: string;
  replaces_link?: boolean;
  resumes_link?: boolean;
  shows_marks?: boolean;
  shows_notes?: boolean;
  shows_videos?: boolean;
  stamps_downloads?: boolean;
}

export interface Health {
  status: string;
}

export interface HeatMap {
  cells: number[][];
}

export interface HomeView {
  bbox: number[] | null;
}

export interface ImportColumn {
  example: string;
  heading: string;
  target: string;
  visibility?: string;
}

export interface ImportOptions {
  columns?: Record<string, string>;
  crs?: string;
  date_order?: string;
  encoding?: string;
  is_dry_run?: boolean;
  publish?: boolean;
  same_ids?: string;
  sheet?: string;
  values?: Record<string, Record<string, string>>;
}

export interface ImportOutcome {
  added: number;
  changed: number;
  columns?: Record<string, string>;
  has_unnamed?: boolean;
  ignored: number;
  kept_columns?: string[];
  known: number;
  properties?: ImportProperty[];
  unread_columns?: string[];
  warnings?: string[];
}

export interface ImportProperty {
  examples: string[];
  is_unique: boolean;
  name: string;
}

export interface ImportRun {
  added: number;
  changed: number;
  created_at: string;
  id: string;
  kept: number;
  state: string;
  user: Person | null;
}

export interface ImportRunPage {
  items: ImportRun[];
  next_cursor: string | null;
}

export interface ImportValue {
  becomes: string | null;
  count: number;
  target: string;
  value: string;
}

export interface Inbox {
  items: InboxItem[];
  next_cursor: string | null;
  unread_count: number;
}

export interface InboxItem {
  created_at: string;
  is_read: boolean;
  kind: string;
  project: string;
  report_id: string | null;
  task_id: string | null;
  text: string;
  url: string;
}

export interface Invitation {
  expires_at: string;
  id: string;
  role: "viewer" | "contributor" | "reviewer" | "owner";
  url?: string;
  uses_left: number;
}

export interface InvitationOffer {
  email?: string;
  invitee?: Person;
  project_name: string;
  role: "viewer" | "contributor" | "reviewer" | "owner";
}

export interface InvitationPage {
  items: Invitation[];
  next_cursor: string | null;
}

export interface InvitationRequest {
  role: "viewer" | "contributor" | "reviewer" | "owner";
  uses?: number;
}

export interface InvitationSecret {
  secret: string;
}

export interface JobDraft {
  address?: string;
  checklist?: string[];
  client?: string;
  crew?: string;
  name?: string;
  number: string;
  outline?: MultiPolygon;
  position?: Point;
}

export interface JobEdit {
  address?: string;
  checklist?: string[];
  client?: string;
  crew?: string | null;
  forgets_former_numbers?: boolean;
  is_open?: boolean;
  name?: string;
  number?: string;
  outline?: MultiPolygon | null;
  position?: Point | null;
}

export interface JobMerger {
  into: string;
}

export interface JobSummary {
  client?: string;
  id: string;
  name: string;
  number: string;
}

export interface JoinRequest {
  account?: NewAccount;
  secret: string;
}

export interface Joined {
  project: Project;
  session?: Session;
}

export interface JuryEntry {
  description: string;
  id: string;
  own: Score;
  photos: Photo[];
  title: string;
}

export interface JuryEntryPage {
  items: JuryEntry[];
  next_cursor: string | null;
}

export interface KeepingProject {
  name: string;
  reports: number;
  slug: string;
}

export interface KeptRecords {
  kept: KeepingProject[];
}

export interface Keys {
  auth: string;
  p256dh: string;
}

export interface LatestReport {
  created_at: string;
  id: string;
  position: Point | null;
  thumbnail_url: string | null;
}

export interface LayerChoice {
  layers: string[];
}

export interface LayerEdit {
  address?: string;
  credit?: string;
  is_imagery?: boolean;
  is_overlay?: boolean;
  layer?: string;
  max_zoom?: number;
  may_store?: boolean;
  name?: string;
  project?: string;
  service?: string;
}

export interface LayerSource {
  byte_count?: number;
  credit: string;
  host?: string;
  id: string;
  is_imagery: boolean;
  is_overlay: boolean;
  layer?: string;
  max_zoom: number;
  may_store: boolean;
  name: string;
  project: string;
  service: string;
}

export interface LayerSourcePage {
  items: LayerSource[];
  next_cursor: string | null;
}

export interface LayerTest {
  message: string;
  picture?: string;
}

export interface Leaderboard {
  people: Standing[];
  places?: number[];
  posts: ReportFeature[];
}

export interface Letter {
  expires_at: string;
  member: Member;
  url: string;
}

export interface LetterPage {
  items: Letter[];
  next_cursor: string | null;
}

export interface LetterRequest {
  only_without_email?: boolean;
  user?: string;
}

export interface Letterhead {
  firm: string;
  logo_url: string | null;
}

export interface LetterheadEdit {
  firm: string;
}

export interface Limits {
  max_json_bytes: number;
  max_json_depth: number;
  max_photo_bytes: number;
  max_photo_pixels: number;
  max_photos_per_report: number;
  max_video_bytes: number;
  max_video_seconds: number;
}

export interface Mail {
  as_link: boolean;
  created_at: string;
  id: string;
  link_expires_at: string | null;
  message: string;
  recipients: MailRecipient[];
  reports: string[];
  sender: Person;
  subject: string;
}

export interface MailChoice {
  is_wanted: boolean;
  mails_tasks?: boolean;
}

export interface MailPage {
  items: Mail[];
  next_cursor: string | null;
}

export interface MailRecipient {
  address: string;
  progress: DeliveryProgress;
}

export interface MailRequest {
  id?: string;
  marks?: boolean;
  message?: string;
  recipients: string[];
  reports: string[];
  stamp?: boolean;
  subject: string;
}

export interface MapChanges {
  cursor: string;
  gone: string[];
  has_more: boolean;
  reports: MapReport[];
  starts_afresh: boolean;
}

export interface MapLayer {
  bbox?: number[];
  credit: string;
  id: string;
  is_imagery: boolean;
  is_openstreetmap: boolean;
  is_overlay: boolean;
  max_zoom: number;
  may_store: boolean;
  min_zoom: number;
  name: string;
  url: string;
}

export interface MapLayerPage {
  items: MapLayer[];
  next_cursor: string | null;
}

export interface MapReport {
  after_url: string | null;
  awaits_release?: boolean;
  card_url: string | null;
  created_at: string;
  fields: Record<string, string | number | boolean | string[] | null>;
  id: string;
  is_open: boolean;
  latitude: number;
  longitude: number;
  sightings: number;
  status: string;
  thumbnail_url: string | null;
  title: string;
}

export interface MapReportPage {
  items: MapReport[];
  next_cursor: string | null;
}

export interface Mark {
  at: PicturePoint;
  colour: string;
  kind: string;
  text?: string;
  to?: PicturePoint;
}

export interface Member {
  invited_email?: string;
  is_invited?: boolean;
  reference?: string;
  role: "viewer" | "contributor" | "reviewer" | "owner";
  user: Person;
}

export interface MemberEdit {
  role: "viewer" | "contributor" | "reviewer" | "owner";
}

export interface MemberPage {
  items: Member[];
  next_cursor: string | null;
}

export interface Merger {
  reports: string[];
}

export interface ModerationCase {
  comment: ReportComment | null;
  flags: Flag[];
  report: ReportFeature;
}

export interface ModerationCasePage {
  items: ModerationCase[];
  next_cursor: string | null;
}

export interface MultiPolygon {
  coordinates: number[][][][];
  type: string;
}

export interface NearestTown {
  country: string;
  distance_m: number;
  name: string;
}

export interface NewAccount {
  email?: string;
  name: string;
  password: string;
  real_name?: string;
}

export interface NicknameCheck {
  arguments?: Record<string, string>;
  complaint: string | null;
  reason?: string;
}

export interface NotificationChannels {
  is_pushing: boolean;
  mail: string;
  mails_tasks?: boolean;
  push_key: string;
}

export interface OfflineMap {
  tiles: string[];
}

export interface Orbits {
  elements: string;
  epoch: string | null;
  satellite_count: number;
}

export interface ParticipationRequest {
  anonymous?: boolean;
  entrant?: Entrant;
  nickname?: string;
  terms?: number;
}

export interface Pass {
  created_at: string;
  id: string;
  kind: string;
  name: string;
  secret?: string;
  user: Person;
}

export interface PassDraft {
  kind: string;
  name: string;
  user?: string;
}

export interface PassPage {
  items: Pass[];
  next_cursor: string | null;
}

export interface PasswordChange {
  current_password?: string;
  new_password: string;
}

export interface PasswordReset {
  password: string;
  secret: string;
}

export interface PathDraft {
  name?: string;
  points: RecordedPoint[];
}

export interface Person {
  id: string;
  name: string;
  real_name?: string;
}

export interface PersonPage {
  items: Person[];
  next_cursor: string | null;
}

export interface Photo {
  annotations?: Annotations;
  byte_count?: number;
  capture?: CaptureRecord;
  card_url?: string;
  file_name?: string;
  height: number;
  hiding?: string;
  id: string;
  media_type?: string;
  original_url?: string;
  preview_url: string;
  public_copy?: PublicCopy;
  sha256?: string;
  signature?: PhotoSignature;
  thumbnail_url: string;
  true_heading?: number;
  video?: Video;
  width: number;
}

export interface PhotoFindings {
  findings: Finding[];
  photo_id: string;
}

export interface PhotoFindingsPage {
  items: PhotoFindings[];
  next_cursor: string | null;
}

export interface PhotoSignature {
  device_name: string | null;
  public_key: string | null;
  record: string | null;
  signature: string | null;
  signed_for?: string;
  signer: Person | null;
  status: string;
}

export interface PictureMatch {
  photo: string;
  report: ReportFeature;
  score: number;
}

export interface PictureMatches {
  is_complete: boolean;
  matches: PictureMatch[];
}

export interface PicturePoint {
  x: number;
  y: number;
}

export interface PlaceDraft {
  address?: string;
  latitude: number;
  longitude: number;
  name: string;
}

export interface PlaceDraftPage {
  items: PlaceDraft[];
  next_cursor: string | null;
}

export interface PlaceFeature {
  geometry: Point | null;
  id: string;
  properties: PlaceProperties;
  type: string;
}

export interface PlaceFeatureCollection {
  features: PlaceFeature[];
  next_cursor: string | null;
  type: string;
}

export interface PlaceProperties {
  address: string;
  distance_m: number | null;
  is_followed: boolean;
  name: string;
  post_count: number;
}

export interface PlaceSummary {
  id: string;
  name: string;
}

export interface PlacedEntry {
  is_tied: boolean;
  is_winner: boolean;
  mean_score: number | null;
  net_votes: number;
  place: number;
  real_name: string | null;
  report: ReportFeature | null;
}

export interface Point {
  coordinates: number[];
  type: string;
}

export interface Preset {
  alerts?: Alert[];
  forms: ReportForm[];
  id: string;
  is_public: boolean;
  name: string;
  settings: ProjectSettings;
  summary: string;
}

export interface PresetPage {
  items: Preset[];
  next_cursor: string | null;
}

export interface Problem {
  arguments?: Record<string, string>;
  code: string;
  detail: string;
  field?: string;
  may_retry: boolean;
  reason?: string;
  status: number;
  title: string;
}

export interface Profile {
  bio: string;
  display_name: string;
  joined_at: string;
  picture_url: string | null;
  user: Person;
}

export interface ProfileEdit {
  bio?: string;
  display_name?: string;
}

export interface Project {
  audience?: string;
  can?: string[];
  closes_at?: string;
  created_at: string;
  deleted_at?: string;
  description: string;
  form_version: number;
  id: string;
  is_changing?: boolean;
  is_public: boolean;
  letterhead?: Letterhead;
  name: string;
  opens_at?: string;
  participation?: string;
  private_fields?: string[];
  role: "viewer" | "contributor" | "reviewer" | "owner" | null;
  settings: ProjectSettings;
  slug: string;
  time_zone: string;
}

export interface ProjectCopy {
  name?: string;
  slug: string;
}

export interface ProjectDraft {
  description?: string;
  is_public?: boolean;
  name?: string;
  preset: string;
  slug: string;
  time_zone?: string;
}

export interface ProjectEdit {
  capture?: CaptureEdit;
  community?: CommunityEdit;
  description?: string;
  features?: Record<string, boolean>;
  is_public?: boolean;
  name?: string;
  required_fields?: string[];
  requires_title?: boolean;
  retention?: Retention;
  shrink_to_px?: number;
  site?: SiteSettings;
  targets?: TargetTimes;
  time_zone?: string;
}

export interface ProjectForms {
  forms: ReportForm[];
  version: number;
}

export interface ProjectPage {
  items: Project[];
  next_cursor: string | null;
}

export interface ProjectSettings {
  capture: CaptureRules;
  community?: CommunitySettings;
  features: string[];
  is_sample?: boolean;
  required_fields: string[];
  requires_title: boolean;
  result_at?: string;
  retention?: Retention;
  review: ReviewStatuses | null;
  shrink_to_px: number | null;
  site?: SiteSettings;
  status_meanings?: Record<string, string>;
  statuses: string[];
  targets?: TargetTimes;
  terms_version?: number;
}

export interface ProjectStorage {
  name: string;
  quota_bytes: number | null;
  slug: string;
  stored_bytes: number;
}

export interface ProjectStoragePage {
  items: ProjectStorage[];
  next_cursor: string | null;
}

export interface PublicCopy {
  height: number;
  preview_url: string;
  retouch: Retouch;
  thumbnail_url: string;
  width: number;
}

export interface PushSubscription {
  endpoint: string;
  keys: Keys;
}

export interface Quota {
  quota_bytes?: number;
}

export interface Reactions {
  comment_count: number;
  down_votes: number;
  own_vote: number;
  up_votes: number;
  view_count: number;
}

export interface ReceivedFix {
  accuracy_m: number;
  age_s?: number;
  altitude?: number;
  altitude_datum?: string;
  hdop?: number;
  latitude: number;
  longitude: number;
  quality?: string;
  satellites_heard?: Record<string, number>;
  satellites_used?: number;
  time: string;
}

export interface Recognised {
  photos: RecognisedPhoto[];
  suggestions: Record<string, string>;
}

export interface RecognisedPhoto {
  id: string;
  is_searchable: boolean;
  writing: string[];
}

export interface RecordedPoint {
  accuracy_m?: number;
  altitude?: number;
  follows_gap?: boolean;
  latitude: number;
  longitude: number;
  source?: string;
  time: string;
}

export interface Region {
  height: number;
  width: number;
  x: number;
  y: number;
}

export interface Release {
  before?: string;
  reports?: ReportVersion[];
}

export interface ReleaseOutcome {
  released: number;
}

export interface ReportComment {
  author: Person;
  created_at: string;
  id: string;
  text: string;
  withheld: string | null;
}

export interface ReportCommentPage {
  items: ReportComment[];
  next_cursor: string | null;
}

export interface ReportDocument {
  byte_count: number;
  created_at: string;
  id: string;
  name: string;
  page_count: number;
  pages_url: string;
  sha256: string;
  thumbnail_url: string;
  url: string;
}

export interface ReportDraft {
  after?: string;
  before?: string;
  captures?: SignedCapture[];
  description?: string;
  fallback_title?: string;
  fields?: Record<string, string | number | boolean | string[] | null>;
  form?: string;
  form_version?: number;
  id?: string;
  latitude?: number;
  licence?: string;
  longitude?: number;
  marks?: Mark[][];
  place?: string;
  position_source?: string;
  prefers_photo_position?: boolean;
  retouches?: Retouch[];
  sent_at?: string;
  shot?: string;
  sidecars?: SidecarFacts[];
  terms?: number;
  title?: string;
  uploads?: string[];
  without_position?: boolean;
}

export interface ReportEdit {
  before?: string;
  description?: string;
  fields?: Record<string, string | number | boolean | string[] | null>;
  form?: string;
  latitude?: number;
  licence?: string;
  longitude?: number;
  place?: string;
  status?: string;
  title?: string;
  version?: number;
}

export interface ReportFeature {
  geometry: Point | null;
  id: string;
  properties: ReportProperties;
  type: string;
}

export interface ReportFeatureCollection {
  features: ReportFeature[];
  next_cursor: string | null;
  type: string;
}

export interface ReportForm {
  fields: FormField[];
  key: string;
  name: string;
}

export interface ReportIDs {
  ids: string[];
}

export interface ReportImport {
  added: number;
  awaited_photos: number;
  bad_row_count: number;
  bad_rows: string[];
  changed: number;
  changes: string[];
  columns: ImportColumn[];
  failure: string | null;
  id: string;
  known: number;
  needs?: string;
  options: ImportOptions;
  progress: number;
  run?: string;
  sheets: string[];
  state: string;
  undated: number;
  values: ImportValue[];
  warnings: string[];
}

export interface ReportMove {
  reports: string[];
  to_job?: string;
  to_project?: string;
}

export interface ReportProperties {
  address?: string;
  after?: string;
  after_photos?: Photo[];
  album?: AlbumEntry[];
  author: Person | null;
  awaits_release?: boolean;
  before?: string;
  cleaned_at?: string;
  created_at: string;
  crew?: CrewSummary;
  deleted_at: string | null;
  description: string;
  distance_m: number | null;
  documents?: ReportDocument[];
  due_at?: string;
  duplicate_of?: string;
  fields: Record<string, string | number | boolean | string[] | null>;
  form: string;
  form_version: number;
  is_undated?: boolean;
  job?: JobSummary;
  job_distance_m?: number;
  last_seen_at?: string;
  licence?: string;
  locked?: boolean;
  photos: Photo[];
  place?: PlaceSummary;
  position_source: string | null;
  reactions?: Reactions;
  reference?: number;
  removal_reason?: string;
  review: Review | null;
  shot?: string;
  sightings?: number;
  status: string;
  taken_local: string | null;
  task: TaskSummary | null;
  title: string;
  town: NearestTown | null;
  updated_at: string;
  utc_offset: string | null;
  utc_offset_source: string | null;
  version: number;
  voice_note: VoiceNote | null;
  ward?: string;
  withheld?: string;
}

export interface ReportUpdate {
  created_at: string;
  id: string;
  is_public: boolean;
  text: string;
}

export interface ReportUpdatePage {
  items: ReportUpdate[];
  next_cursor: string | null;
}

export interface ReportVersion {
  id: string;
  version?: number;
}

export interface RequiredShot {
  name: string;
  report_id: string | null;
}

export interface ResetLink {
  expires_at: string;
  url: string;
}

export interface ResetRequest {
  login: string;
}

export interface RestoredProject {
  newcomers: string[];
  project: Project;
  reports: number;
}

export interface ResultDraft {
  basis: string;
  fingerprint?: string;
  message?: string;
  winning_places?: number;
}

export interface Retention {
  details_days?: number;
  reports_days?: number;
}

export interface Retouch {
  blackouts?: Region[];
  crop?: Region;
  look?: string;
  quarter_turns?: number;
}

export interface Review {
  action: string;
  at: string;
  id: string;
  reviewer: Person | null;
  text: string;
}

export interface ReviewDraft {
  action: string;
  id?: string;
  internal_note?: string;
  text?: string;
  version?: number;
}

export interface ReviewPage {
  items: Review[];
  next_cursor: string | null;
}

export interface ReviewStatuses {
  approved: string;
  rejected: string;
}

export interface Round {
  created_at: string;
  id: string;
  length_m: number;
  name: string;
  stops: FieldTask[];
}

export interface RoundDraft {
  assignee: string;
  due?: string;
  id?: string;
  instructions?: string;
  latitude?: number;
  longitude?: number;
  name: string;
  reports: string[];
}

export interface RoundPage {
  items: Round[];
  next_cursor: string | null;
}

export interface RoutingRule {
  crew: string;
  field?: string;
  kind?: string;
  ward?: string;
}

export interface Ruling {
  action: string;
  comment?: string;
  reason?: string;
}

export interface RunningChange {
  done: number;
  has_failed: boolean;
  id: string;
  kind: string;
  project?: string;
  started_at: string;
  total?: number;
}

export interface RunningChangePage {
  items: RunningChange[];
  next_cursor: string | null;
}

export interface Score {
  is_shortlisted?: boolean;
  score?: number;
}

export interface SeenReport {
  id: string;
  version?: number;
}

export interface ServerTime {
  time: string;
  token: string;
}

export interface Session {
  token: string;
  user: User;
}

export interface SetUpRequest {
  account: NewAccount;
  secret: string;
}

export interface SidecarFacts {
  altitude?: number;
  caption?: string;
  heading?: number;
  heading_reference?: string;
  latitude?: number;
  longitude?: number;
  taken_at?: string;
  taken_local?: string;
  utc_offset?: string;
}

export interface SignInRequest {
  login: string;
  password: string;
}

export interface SignedCapture {
  public_key?: string;
  record: string;
  signature?: string;
}

export interface SiteJob {
  address: string;
  checklist: RequiredShot[];
  client: string;
  crew: CrewSummary | null;
  documents?: ReportDocument[];
  former_numbers?: string[];
  id: string;
  is_confirmed: boolean;
  is_open: boolean;
  latest: LatestReport | null;
  name: string;
  number: string;
  outline: MultiPolygon | null;
  position: Point | null;
  waiting: number;
}

export interface SiteJobPage {
  items: SiteJob[];
  next_cursor: string | null;
}

export interface SiteSettings {
  boundary?: string;
  colour?: string;
  home_view?: string;
  shows_blackspots?: boolean;
  shows_totals?: boolean;
}

export interface Standing {
  net_votes: number;
  person: Person;
  place?: number;
  post_count: number;
}

export interface StatusEdit {
  meaning?: string;
  name: string;
  replaces?: string[];
}

export interface StatusList {
  statuses: StatusEdit[];
}

export interface StringPage {
  items: string[];
  next_cursor: string | null;
}

export interface TargetTimes {
  days?: Record<string, number>;
  field?: string;
  other_days?: number;
}

export interface TaskBatch {
  action: string;
  assignee?: string;
  due?: string;
  tasks: TaskVersion[];
  text?: string;
}

export interface TaskDraft {
  area?: string;
  assignee: string;
  attributes?: Record<string, string>;
  due?: string;
  id?: string;
  instructions?: string;
  is_shutter_only?: boolean;
  latitude?: number;
  longitude?: number;
  min_photos?: number;
  name: string;
  reference?: string;
}

export interface TaskEdit {
  assignee?: string;
  attributes?: Record<string, string>;
  due?: string;
  instructions?: string;
  is_shutter_only?: boolean;
  min_photos?: number;
  name?: string;
  reference?: string;
  version?: number;
}

export interface TaskStep {
  actor: Person | null;
  at: string;
  id: string;
  step: string;
  text: string;
}

export interface TaskStepDraft {
  id?: string;
  paths?: string[];
  reports?: string[];
  step: string;
  text?: string;
  version?: number;
}

export interface TaskStepPage {
  items: TaskStep[];
  next_cursor: string | null;
}

export interface TaskStop {
  number: number;
  report_id: string;
  round_id: string;
  round_name: string;
  thumbnail_url: string | null;
}

export interface TaskSummary {
  id: string;
  name: string;
  state: "new" | "open" | "provided" | "accepted" | "declined" | "returned" | "withdrawn";
}

export interface TaskVersion {
  id: string;
  version?: number;
}

export interface Terms {
  privacy?: string;
  privacy_url?: string;
  terms?: string;
  terms_url?: string;
}

export interface Token {
  created_at: string;
  id: string;
  last_used_at: string | null;
  name: string;
  secret?: string;
}

export interface TokenPage {
  items: Token[];
  next_cursor: string | null;
}

export interface TokenRequest {
  name: string;
}

export interface TownMarker {
  geometry: Point;
  properties: TownProperties;
  type: string;
}

export interface TownMarkerFeatureCollection {
  features: TownMarker[];
  next_cursor: string | null;
  type: string;
}

export interface TownProperties {
  country: string;
  name: string;
  population: number;
}

export interface TriageSetup {
  rules: RoutingRule[];
  templates: UpdateTemplate[];
}

export interface TriageStep {
  action: string;
  crew?: string;
  reports: ReportVersion[];
  update?: string;
}

export interface UnreviewedReport {
  id: string;
  problem: Problem;
}

export interface UpdateDraft {
  text: string;
}

export interface UpdateTemplate {
  name: string;
  text: string;
}

export interface User {
  created_at: string;
  email: string | null;
  has_password?: boolean;
  id: string;
  is_admin: boolean;
  is_anonymous?: boolean;
  is_deactivated?: boolean;
  is_deleted?: boolean;
  is_guest?: boolean;
  name: string;
  phone: string | null;
  real_name?: string;
}

export interface UserEdit {
  is_deactivated?: boolean;
  real_name?: string;
}

export interface UserErasure {
  including_records?: boolean;
}

export interface UserPage {
  items: User[];
  next_cursor: string | null;
}

export interface Video {
  byte_count: number;
  copy_url?: string;
  duration_s: number;
  file_name?: string;
  media_type: string;
  sha256: string;
  url: string;
}

export interface VideoDraft {
  capture?: SignedCapture;
  sent_at?: string;
  upload: string;
}

export interface Viewing {
  reports: string[];
}

export interface VoiceNote {
  byte_count: number;
  duration_s: number;
  media_type: string;
  sha256: string;
  url: string;
}

export interface Vote {
  value: number;
}

export interface WalkedPath {
  area_m2: number | null;
  author: Person;
  created_at: string;
  ended_at: string;
  flaw: string | null;
  gap_count: number;
  id: string;
  length_m: number;
  name: string;
  point_count: number;
  points?: RecordedPoint[];
  started_at: string;
  task: TaskSummary | null;
}

export interface WalkedPathPage {
  items: WalkedPath[];
  next_cursor: string | null;
}

export interface WardMonth {
  cleaned: number;
  month: string;
  reported: number;
  ward: string | null;
}

export interface WardMonthPage {
  items: WardMonth[];
  next_cursor: string | null;
}

export interface Webhook {
  allows_private_address: boolean;
  events: string[];
  id: string;
  is_enabled: boolean;
  secret: string;
  url: string;
}

export interface WebhookDelivery {
  created_at: string;
  event: string;
  id: string;
  progress: DeliveryProgress;
  report_id: string | null;
  status: number | null;
}

export interface WebhookDeliveryPage {
  items: WebhookDelivery[];
  next_cursor: string | null;
}

export interface WebhookEdit {
  allows_private_address?: boolean;
  events?: string[];
  is_enabled?: boolean;
  replaces_secret?: boolean;
  url?: string;
}

export interface WebhookPage {
  items: Webhook[];
  next_cursor: string | null;
}

export interface WorkList {
  count: number;
  items: ReportFeature[];
  next_cursor: string | null;
}

export interface WorstFinding {
  outcome: string;
  summary: string;
}
