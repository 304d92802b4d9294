// The feed and the map of reports. Import them from `./screens`, so that they load later.
export { FeedScreen } from "../feed/FeedScreen";
export { PublicFeed } from "../feed/PublicFeed";
export { Sheets } from "../feed/Sheets";
export { ReportMapScreen } from "../report-map/ReportMapScreen";
