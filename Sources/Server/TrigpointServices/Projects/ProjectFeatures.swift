import Database
import TrigpointAPI
import TrigpointCommon

extension ProjectFeature {
    package static let all: [ProjectFeature] = [
        .jobs, .ownJobsOnly, .attachments, .dailyDigest, .tasks, .areas, .paths, .findings, .ownReportsOnly,
        .keepsRecords, .feed, .openJoining, .places, .looks, .votes, .comments, .flags, .approval, .holdForRelease,
        .hideFaces, .licences, .leaderboard, .contest, .map, .anonymousReports, .cleanUps, .egnss4all,
    ]
}

extension ProjectSettings {
    /// Whether each feature is on, by its name.
    var featureFlags: [String: Bool] {
        get { ProjectFeature.all.reduce(into: [:]) { $0[$1.description] = features.contains($1) } }
        set {
            guard newValue != featureFlags else { return }
            features = ProjectFeature.all.filter { newValue[$0.description] == true }
        }
    }

    func featureFlags(after edit: [String: Bool]?) throws(Problem) -> [String: Bool] {
        let current = featureFlags
        if let unknown = edit?.keys.sorted().first(where: { current[$0] == nil }) {
            let names = ProjectFeature.all.map(\.description).joined(separator: ", ")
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
