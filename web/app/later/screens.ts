// Every screen but signing in and the camera. Each is loaded when it is first shown, or by `preloadScreens`.
import { Part } from "./part";

const work = new Part(() => import("./work"));
const community = new Part(() => import("./community"));

/** Loads them all, so that this page has them with no network, and after another tab has updated the app. */
export function preloadScreens(): void {
  work.load();
  community.load();
}

export const SignInSheet = work.screen("SignInSheet");
export const ConsentSheet = work.screen("ConsentSheet");
export const PhoneCheck = work.screen("PhoneCheck");
export const InboxList = work.screen("InboxList");
export const JobPicker = work.screen("JobPicker");
export const JobSheet = work.screen("JobSheet");
export const PathSheet = work.screen("PathSheet");
export const PathsScreen = work.screen("PathsScreen");
export const PhotosScreen = work.screen("PhotosScreen");
export const ReportSheet = work.screen("ReportSheet");
export const ReviewSheet = work.screen("ReviewSheet");
export const SettingsScreen = work.screen("SettingsScreen");
export const StatusScreen = work.screen("StatusScreen");
export const TaskSheet = work.screen("TaskSheet");
export const TasksScreen = work.screen("TasksScreen");
export const RecordingStatus = work.screen("RecordingStatus");
export const UnfinishedVideos = work.screen("UnfinishedVideos");
export const VideoImport = work.screen("VideoImport");
export const VideoShutter = work.screen("VideoShutter");

export const FeedScreen = community.screen("FeedScreen");
export const PublicFeed = community.screen("PublicFeed");
export const Sheets = community.screen("Sheets");
export const ReportMapScreen = community.screen("ReportMapScreen");
