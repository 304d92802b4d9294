// The screens for a user's own work. Import them from `./screens`, so that they load later.
export { SignInSheet } from "../account/SignInSheet";
export { ConsentSheet } from "../consent/ConsentSheet";
export { InboxList } from "../inbox/InboxList";
export { JobPicker } from "../jobs/JobPicker";
export { JobSheet } from "../jobs/JobSheet";
export { PathSheet } from "../paths/PathSheet";
export { PathsScreen } from "../paths/PathsScreen";
export { PhoneCheck } from "../phone-check/PhoneCheck";
export { PhotosScreen } from "../photos/PhotosScreen";
export { ReportSheet } from "../photos/ReportSheet";
export { ReviewSheet } from "../review/ReviewSheet";
export { SettingsScreen } from "../settings/SettingsScreen";
export { StatusScreen } from "../status/StatusScreen";
export { TaskSheet } from "../tasks/TaskSheet";
export { TasksScreen } from "../tasks/TasksScreen";
