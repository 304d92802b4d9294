import Database
import Foundation
import TrigpointAPI

struct Projects: Sendable {
    let store: Store
    let towns: Gazetteer

    func projects(_ page: PageRequest, as caller: Caller) async throws -> Page<Project> {
        try await store.read { db in
            let found = try db.projects(
                where: "slug > \(page.cursor ?? "")", seenBy: caller.user, limit: page.rowsToFetch)
            return page.page(of: found.map(\.project), cursor: \.slug)
        }
    }

    func project(_ slug: String, as caller: Caller, needing role: Role? = nil) async throws -> Project {
        try await store.read { try $0.project(slug, for: caller, needing: role).project }
    }

    func create(_ draft: ProjectDraft, as caller: Caller) async throws -> Project {
        guard try caller.signedIn().isGuest != true else {
            throw Problem.forbidden("An account that joined with a nickname cannot create projects.")
        }
        let preset = try Preset.named(draft.preset)
        return try await store.write { try $0.insert(draft, from: preset, ownedBy: caller, at: $1) }
    }

    func edit(_ slug: String, _ edit: ProjectEdit, as caller: Caller) async throws -> Project {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .owner)
            var changes = Changes(to: access.project)
            changes.set(\.name, edit.name, as: "name")
            changes.set(\.description, edit.description, as: "description")
            changes.set(\.isPublic, edit.isPublic, as: "is_public")
            changes.set(\.timeZone, edit.timeZone, as: "time_zone")
            changes.set(\.settings.requiresTitle, edit.requiresTitle, as: "requires_title")
            changes.set(\.settings.capture, edit.capture, as: "capture")
            changes.set(\.settings.shrinkToPx, edit.shrinkToPx.map { $0 == 0 ? nil : $0 }, as: "shrink_to_px")
            changes.set(\.settings.features, try edit.features.map(access.project.settings.features), as: "features")
            changes.set(
                \.settings.community, edit.community == access.project.community ? nil : edit.community, as: "community"
            )
            let project = try changes.result.validated()
            if project != access.project {
                try db.run(
                    """
                    UPDATE projects SET name = \(project.name), description = \(project.description),
                        is_public = \(project.isPublic), time_zone = \(project.timeZone), settings = \(json: project.settings)
                    WHERE key = \(access.key)
                    """)
                if project.community.roundingM != access.project.community.roundingM {
                    try db.roundPositions(in: db.project(slug, for: caller), towns: towns)
                }
                try db.record(.projectEdited, in: access, at: now, details: changes.names)
            }
            if let keys = edit.requiredFields {
                try db.require(fields: keys, in: db.project(slug, for: caller), at: now)
            }
            return try db.project(slug, for: caller).project
        }
    }
}

extension Connection {
    func insert(_ draft: ProjectDraft, from preset: Preset, ownedBy caller: Caller, at now: Timestamp) throws -> Project
    {
        let project = try Project(
            id: Project.ID(), slug: draft.slug, name: draft.name ?? draft.slug,
            description: draft.description ?? "",
            isPublic: draft.isPublic ?? preset.isPublic, timeZone: draft.timeZone ?? "UTC",
            settings: preset.settings,
            formVersion: 1, createdAt: now, role: .owner
        ).validated()
        let key: Int64? = try value(
            """
            INSERT INTO projects (id, slug, name, description, is_public, time_zone, settings, created_at)
            VALUES (\(project.id), \(project.slug), \(project.name), \(project.description), \(project.isPublic),
                \(project.timeZone), \(json: project.settings), \(now))
            ON CONFLICT DO NOTHING RETURNING key
            """)
        guard let key else { throw Problem.taken("slug", project.slug) }
        try insert(ProjectForms(version: 1, forms: preset.forms), inProject: key)
        try setRole(.owner, of: caller.signedIn(), inProject: key)
        try record(.projectCreated, in: self.project(project.slug, for: caller), at: now)
        return project
    }
}

extension Project {
    func validated() throws -> Project {
        let isSlug =
            slug.utf8.count <= 63 && slug.wholeMatch(of: /[a-z0-9][a-z0-9_-]*/.matchingSemantics(.unicodeScalar)) != nil
        guard isSlug else {
            throw Problem.invalid("slug", "must be 1 to 63 lower-case letters, digits and hyphens, such as north-field")
        }
        guard timeZone == "UTC" || timeZone.contains("/") && TimeZone(identifier: timeZone) != nil else {
            throw Problem.invalid("time_zone", "must be an IANA name such as Europe/Amsterdam")
        }
        guard settings.shrinkToPx.map((640...8000).contains) ?? true else {
            throw Problem.invalid("shrink_to_px", "must be from 640 to 8000, or 0 to send photos as they are")
        }
        try settings.capture.validate()
        try community.validate()
        var valid = self
        valid.name = try name.validLine("name", maxLength: 200, required: true)
        valid.description = try description.validText("description", maxLength: 2000)
        return valid
    }
}

extension CaptureRules {
    fileprivate func validate() throws(Problem) {
        let (accuracies, counts) = (Self.accuracies, Self.sampleCounts)
        guard accuracies.contains(accuracy) else {
            throw .invalid(
                "capture.accuracy_m", "must be from \(Int(accuracies.lowerBound)) to \(Int(accuracies.upperBound))")
        }
        guard sampleCount.map(counts.contains) ?? true else {
            throw .invalid("capture.sample_count", "must be from \(counts.lowerBound) to \(counts.upperBound)")
        }
    }
}

extension CommunitySettings {
    fileprivate func validate() throws(Problem) {
        try feedOrder.validate("community.feed_order")
        guard (1...1000).contains(flagThreshold) else {
            throw .invalid("community.flag_threshold", "must be from 1 to 1000")
        }
        guard roundingM.map((10...100_000).contains) ?? true else {
            throw .invalid("community.rounding_m", "must be from 10 to 100000")
        }
        if let opensOn, let closesOn, closesOn < opensOn {
            throw .invalid("community.closes_on", "must not be before the opening")
        }
    }
}
