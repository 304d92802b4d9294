import TrigpointAPI
import TrigpointCommon

extension Preset {
    /// The presets. They only supply initial settings: no code depends on which one a project was created from.
    package static var all: [Preset] {
        [
            Preset(
                id: "site", name: localized("Job site"),
                summary: localized("Photograph work, file it under its job number, and find it again."),
                isPublic: false,
                settings: ProjectSettings(
                    requiresTitle: false, requiredFields: ["job_number"],
                    statuses: ["submitted", "approved", "rejected"],
                    review: ReviewStatuses(approved: "approved", rejected: "rejected"),
                    features: [.jobs, .attachments, .dailyDigest, .keepsRecords]),
                forms: forms(
                    FormField(SiteJob.field, isRequired: true, keepsLastValue: true),
                    FormField("vendor_number", keepsLastValue: true),
                    FormField("category", .choice, choices: ["progress", "completed", "safety", "impediment"]),
                    FormField("keywords", .choices, allowsOtherChoices: true)),
                alerts: [Alert(field: "category", value: "safety")]),
            Preset(
                id: "inspection", name: localized("Inspection"),
                summary: localized("Collect photos of land and work that stand as evidence."),
                isPublic: false,
                settings: ProjectSettings(
                    requiresTitle: false, requiredFields: [], statuses: ["submitted", "accepted", "declined"],
                    capture: .strict, review: ReviewStatuses(approved: "accepted", rejected: "declined"),
                    features: [.attachments, .tasks, .areas, .paths, .findings, .ownReportsOnly, .keepsRecords]),
                forms: forms()),
            Preset(
                id: "litter", name: localized("Litter"),
                summary: localized("Map litter, and show when it has been cleaned up."),
                isPublic: true,
                settings: litter,
                forms: forms(
                    FormField(
                        "kind", .choice,
                        choices: ["litter", "household waste", "furniture", "building waste", "dog mess", "hazardous"],
                        allowsOtherChoices: true),
                    FormField("size", .choice, choices: ["small", "medium", "large"], allowsOtherChoices: true))),
            Preset(
                id: "nearby", name: localized("Nearby"),
                summary: localized("Share what is happening in a neighbourhood."),
                isPublic: true,
                settings: ProjectSettings(
                    requiresTitle: true, requiredFields: [], statuses: ["published"], features: social,
                    community: CommunitySettings(roundingM: roundingM)),
                forms: forms()),
            Preset(
                id: "campaign", name: localized("Campaign"),
                summary: localized("Gather titled photos on a theme, newest first."),
                isPublic: true,
                settings: ProjectSettings(
                    requiresTitle: true, requiredFields: [], statuses: ["published"],
                    features: social + [.leaderboard, .contest],
                    community: CommunitySettings(feedOrder: .newest, roundingM: roundingM)), forms: forms()),
        ]
    }

    /// The default rounding of public positions in a feed, in metres, because people post from their homes.
    static let roundingM = 500

    /// The name of the form that every project starts with.
    package static let formName = "Report"

    private static var litter: ProjectSettings {
        var settings = ProjectSettings(
            requiresTitle: false, requiredFields: [], statuses: Statuses.meanings.map(\.description),
            features: [.tasks, .areas, .flags, .holdForRelease, .hideFaces, .map, .anonymousReports, .cleanUps])
        settings.statusMeanings = Dictionary(
            uniqueKeysWithValues: Statuses.meanings.dropFirst().map { ($0.description, $0) })
        return settings
    }

    private static let social: [ProjectFeature] = [
        .feed, .openJoining, .places, .looks, .votes, .comments, .flags, .licences,
    ]

    private static func forms(_ fields: FormField...) -> [ReportForm] {
        [ReportForm(key: "report", name: formName, fields: fields)]
    }

    package static func named(_ id: String) throws(Problem) -> Preset {
        guard let preset = all.first(where: { $0.id == id }) else {
            throw .invalid("preset", "must be one of \(all.map(\.id).joined(separator: ", "))")
        }
        return preset
    }
}
