import Database
import TrigpointAPI
import TrigpointCommon

extension ProjectFeature {
    /// Every feature, with the name and summary that the settings page shows.
    package static let all: [(feature: ProjectFeature, name: String, summary: String)] = [
        (.jobs, "Jobs", "File photos under jobs, each with a number, a place, a client, a crew and a checklist."),
        (
            .ownJobsOnly, "Own jobs only",
            "In a private project, contributors see only their crews’ jobs, and their own reports."
        ),
        (
            .attachments, "Videos and documents",
            "Members can add short videos and PDFs. The public gets neither: it sees only a video’s still picture."
        ),
        (.dailyDigest, "Daily digest", "Each morning, reviewers are told what has come in and what waits."),
        (.tasks, "Tasks", "Ask one person for photos of a place, and accept or return the answer."),
        (.areas, "Areas", "Parcels, sites or wards, shown on every map."),
        (.paths, "Paths", "Walk a boundary with the field app, and measure it."),
        (.findings, "Findings", "Show reviewers what the server notices about each photo."),
        (
            .ownReportsOnly, "Own reports only",
            "In a private project, contributors see only their own reports and their tasks’ areas, and no other members."
        ),
        (
            .keepsRecords, "Keep records",
            "Approved reports are locked, only owners erase, and reports keep their author’s name when the author leaves."
        ),
        (.feed, "Feed", "The field app opens on what is posted nearby, and the project has a gallery."),
        (.openJoining, "Open joining", "In a public project, anyone can join with a nickname and post."),
        (.places, "Places", "Posts can name a café or a park, and form its album."),
        (.looks, "Looks", "Sepia, noir and five more, for the public copy. Never together with findings."),
        (.votes, "Votes", "One for each person, up or down."),
        (.comments, "Comments", "Anyone who is signed in and sees a post can comment on it."),
        (.flags, "Flags", "Enough flags hide a post or a comment until a reviewer has seen it."),
        (.approval, "Approval", "A post is public only once a reviewer has let it through."),
        (
            .holdForRelease, "Release before publishing",
            "The public sees only a report’s position, kind and status until a reviewer releases it. Its picture is blurred, unless faces have been hidden."
        ),
        (
            .hideFaces, "Hide faces and writing",
            "Faces, number plates and all other writing are blacked out for the public and for clients. A photo stays blurred until then, and then needs no release. Switching this off shows them again."
        ),
        (.licences, "Licences", "Authors can let others use a photo, and the press gets a page of those."),
        (.leaderboard, "Leaderboard", "The best liked posts and people."),
        (.contest, "Contest", "Entrants give their name and a contact, a jury scores blind, and you publish a result."),
        (.map, "Map", "The field app opens on the reports around, offline too, and offers “it’s still there”."),
        (.anonymousReports, "Anonymous reports", "In a public project, anyone can report with no account."),
        (
            .cleanUps, "Clean-ups",
            "Triage, wards, blackspots, a dashboard, “after” photos and, with tasks, rounds for crews."
        ),
        (.egnss4all, "EGNSS4ALL apps", "Let the native apps connect, each through an address from Connections."),
    ]
}

extension ProjectSettings {
    /// Whether each feature is on, by its name.
    var featureFlags: [String: Bool] {
        get { ProjectFeature.all.reduce(into: [:]) { $0[$1.feature.description] = features.contains($1.feature) } }
        set {
            guard newValue != featureFlags else { return }
            features = ProjectFeature.all.map(\.feature).filter { newValue[$0.description] == true }
        }
    }

    func featureFlags(after edit: [String: Bool]?) throws(Problem) -> [String: Bool] {
        let current = featureFlags
        if let unknown = edit?.keys.sorted().first(where: { current[$0] == nil }) {
            let names = ProjectFeature.all.map(\.feature.description).joined(separator: ", ")
            throw .invalid("features", "must name only \(names), not \(unknown.quoted)")
        }
        return current.merging(edit ?? [:]) { $1 }
    }
}

extension ProjectAccess {
    /// Throws unless the feature is on. Call it only before adding data: existing data stays readable when it is off.
    func require(feature: ProjectFeature) throws(Problem) {
        guard !project.has(feature) else { return }
        throw Problem(
            409, .featureOff, "Switched off",
            "This project does not have “\(feature)” switched on. An owner can do that under Settings.")
    }

    /// Returns a condition that limits a contributor to the rows whose `column` is their id. Others see all rows.
    func restrictingContributors(_ column: SQL) -> SQL { role == .contributor ? "\(column) = \(user?.id)" : "TRUE" }
}
