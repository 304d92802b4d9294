import TrigpointAPI
import TrigpointCommon

/// The features that serve one purpose, as the settings page words them.
struct FeatureGroup {
    let purpose: String
    let features: [(feature: ProjectFeature, name: String, summary: String)]

    static var all: [FeatureGroup] {
        [
            FeatureGroup(
                purpose: localized("Site work"),
                features: [
                    (
                        .jobs, localized("Jobs"),
                        localized(
                            "File reports under jobs, each with a number, a place, a client, a crew and a checklist.")
                    ),
                    (
                        .ownJobsOnly, localized("Own jobs only"),
                        localized(
                            "In a private project, contributors see only their crews’ jobs, and their own reports.")
                    ),
                    (
                        .attachments, localized("Videos and documents"),
                        localized(
                            "Members can add short videos and PDFs. The public gets neither: it sees only a video’s still picture."
                        )
                    ),
                    (
                        .dailyDigest, localized("Daily digest"),
                        localized("Each morning, reviewers are told what has come in and what waits.")
                    ),
                    (
                        .keepsRecords, localized("Keep records"),
                        localized(
                            "Approved reports are locked, only owners erase, and reports keep their author’s name when the author leaves."
                        )
                    ),
                ]),
            FeatureGroup(
                purpose: localized("Tasks and checks"),
                features: [
                    (
                        .tasks, localized("Tasks"),
                        localized("Ask one person for photos of a place, and accept or return the answer.")
                    ),
                    (.areas, localized("Areas"), localized("Parcels, sites or wards, shown on every map.")),
                    (.paths, localized("Paths"), localized("Walk a boundary with the field app, and measure it.")),
                    (
                        .findings, localized("Findings"),
                        localized("Warn reviewers of photos that may be copied, or taken at the wrong place or time.")
                    ),
                    (
                        .ownReportsOnly, localized("Own reports only"),
                        localized(
                            "In a private project, contributors see only their own reports and their tasks’ areas, and no other members."
                        )
                    ),
                    (
                        .egnss4all, localized("EGNSS4ALL apps"),
                        localized("Let the native apps connect, each through an address from Connections.")
                    ),
                ]),
            FeatureGroup(
                purpose: localized("Reports from residents"),
                features: [
                    (
                        .anonymousReports, localized("Anonymous reports"),
                        localized("In a public project, anyone can report with no account.")
                    ),
                    (
                        .map, localized("Map"),
                        localized(
                            "The field app opens on a map of nearby reports, where people can confirm that a problem is still there."
                        )
                    ),
                    (
                        .cleanUps, localized("Clean-ups"),
                        localized(
                            "Triage, wards, blackspots, a dashboard, “after” photos and, with tasks, rounds for crews.")
                    ),
                ]),
            FeatureGroup(
                purpose: localized("Moderation and privacy"),
                features: [
                    (
                        .approval, localized("Approval"),
                        localized("A post is public only once a reviewer has approved it.")
                    ),
                    (
                        .holdForRelease, localized("Release before publishing"),
                        localized(
                            "The public sees only a report’s position, kind and status until a reviewer releases it. Its picture is blurred, unless faces have been hidden."
                        )
                    ),
                    (
                        .hideFaces, localized("Hide faces and writing"),
                        localized(
                            "Faces, number plates and all other writing are blacked out for the public and for clients. A photo stays blurred until then, and then needs no release."
                        )
                    ),
                    (
                        .flags, localized("Flags"),
                        localized("Enough flags hide a post or a comment until a reviewer has seen it.")
                    ),
                ]),
            FeatureGroup(
                purpose: localized("Feeds and contests"),
                features: [
                    (
                        .feed, localized("Feed"),
                        localized("The field app opens on what is posted nearby, and the project has a gallery.")
                    ),
                    (
                        .openJoining, localized("Open joining"),
                        localized("In a public project, anyone can join with a nickname and post.")
                    ),
                    (.places, localized("Places"), localized("Posts can name a café or a park, and form its album.")),
                    (
                        .looks, localized("Looks"),
                        localized(
                            "Colour filters, such as sepia, for the picture that the public sees. They cannot be used with findings."
                        )
                    ),
                    (.votes, localized("Votes"), localized("Each person can vote a post up or down.")),
                    (
                        .comments, localized("Comments"),
                        localized("Anyone who is signed in and sees a post can comment on it.")
                    ),
                    (
                        .licences, localized("Licences"),
                        localized("Authors can let others use a photo, and the press gets a page of those.")
                    ),
                    (.leaderboard, localized("Leaderboard"), localized("The best liked posts and people.")),
                    (
                        .contest, localized("Contest"),
                        localized(
                            "Entrants give their name and a contact, a jury scores blind, and you publish a result.")
                    ),
                ]),
        ]
    }
}
