import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Changes what the public sees of a photo. The original and the members' previews stay as they are.
package struct Retoucher: Sendable {
    let store: Store

    /// - Parameter replacingFound: Whether automatic blackouts that `given` lacks are removed. An editor that was opened
    ///   before they were found must not remove them.
    package func retouch(
        _ id: Photo.ID, in slug: String, _ given: Retouch, replacingFound: Bool = false, as caller: Caller
    ) async throws -> Report {
        try await retouch(id, given, replacingFound: replacingFound) { db in
            let access = try db.projects.find(slug, forAuthor: caller)
            return (access, access.readableReports)
        }
    }

    /// - Parameter find: Returns the editor's access, and a condition for the reports whose photos they may name.
    func retouch(
        _ id: Photo.ID, _ given: Retouch, replacingFound: Bool,
        as find: @escaping @Sendable (Connection) throws -> (ProjectAccess, SQL)
    ) async throws -> Report {
        let (report, outdated): (Report, [StoredFile]) = try await store.write { db, now in
            let (access, reports) = try find(db)
            let photos: [(Report.ID, SHA256Digest, StoredRetouch, [Region])] = try db.rows(
                """
                SELECT reports.id, sha256, \(StoredRetouch.columns), imposed_blackouts
                FROM photos JOIN reports ON key = report_key WHERE photos.id = \(id) AND \(reports)
                """
            ) { try ($0["id"], $0["sha256"], StoredRetouch(&$0, in: access.project), $0.json("imposed_blackouts")) }
            guard let (reportID, hash, stored, imposed) = photos.first else { throw Problem.noSuchPhoto }
            let report = try db.reports.editable(reportID, in: access)
            var edits = try given.validated(as: "retouch")
            let wanted = edits.blackouts ?? []
            let (found, drawn) = (
                stored.found.filter { !replacingFound || wanted.contains($0) },
                wanted.filter { !stored.found.contains($0) }
            )
            edits.blackouts = drawn.isEmpty ? nil : drawn

            // A reviewer's word stands in for the models', and what an author uncovers needs that word.
            let isManual = access.grants(.reviewer) ? stored.hiding == .waiting : found != stored.found
            guard edits != stored.edits ?? Retouch() || found != stored.found || isManual else {
                return (try db.reports.find(reportID, in: access), [])
            }
            try access.requireAllowed(edits, replacing: stored.edits ?? Retouch(), at: now)
            if access.grants(.reviewer) {
                let kept = drawn.filter { imposed.contains($0) || stored.edits?.blackouts?.contains($0) != true }
                try db.run("UPDATE photos SET imposed_blackouts = \(json: kept) WHERE id = \(id)")
            } else if !imposed.allSatisfy(wanted.contains) {
                throw Problem.forbidden("A reviewer blacked out part of this photo, and only a reviewer can undo that.")
            }
            try db.photos.setRetouch(edits, ofPhotoWhere: "id = \(id)")
            if found != stored.found {
                try db.run("UPDATE photos SET found_blackouts = \(json: found) WHERE id = \(id)")
            }
            if isManual { try db.run("UPDATE photos SET hiding = \(StoredRetouch.State.manual) WHERE id = \(id)") }

            if access.project.has(.holdForRelease), !access.grants(.reviewer) {
                // Make a new version, so that a reviewer cannot release blackouts that they have not seen.
                try db.reportWriter.revise(report, [.photos], in: access, at: now)
            } else {
                try db.reportWriter.update(report.key, [.photos], in: access, at: now)
            }
            try db.moderation.requireNewReview(of: report, in: access, at: now)
            try db.events.emit(.reportRetouched, in: access, at: now, report: reportID, details: [id.description])
            let outdated = stored.whole.map { former in
                PictureSize.allCases.map { StoredFile.picture($0, of: hash, former) } + [
                    .blurredPicture(of: hash, former)
                ]
            }
            return (try db.reports.find(reportID, in: access), outdated ?? [])
        }
        for picture in outdated { try? await store.files.remove(picture) }
        return report
    }
}

extension ProjectAccess {
    fileprivate func requireAllowed(_ edits: Retouch, replacing former: Retouch, at now: Timestamp) throws {
        try requireUnblocked()
        // A reviewer must always be able to black something out.
        var blackedOut = former
        blackedOut.blackouts = edits.blackouts
        if !grants(.reviewer) || edits != blackedOut { try requireOpenEntries(at: now) }
        guard project.allowsLooks || edits.look == nil || edits.look == former.look else {
            throw Problem.invalid("look", "must be left out: this project has no looks")
        }
    }
}
