import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Changes what the public sees of a photo. The original and the members' previews stay as they are.
package struct Retoucher: Sendable {
    let store: Store

    package func retouch(_ id: Photo.ID, in slug: String, _ given: Retouch, as caller: Caller) async throws -> Report {
        let (report, outdated): (Report, [StoredFile]) = try await store.write { db, now in
            let found: [(Report.ID, SHA256Digest, Retouch?, [Region])] = try db.rows(
                """
                SELECT reports.id, sha256, retouch, imposed_blackouts FROM photos JOIN reports ON key = report_key
                WHERE photos.id = \(id) AND \(db.projects.find(slug, forAuthor: caller).readableReports)
                """
            ) { try ($0["id"], $0["sha256"], $0.retouch(), $0.json("imposed_blackouts")) }
            guard let (reportID, hash, former, imposed) = found.first else {
                throw Problem.noSuchPhoto
            }
            let (access, report) = try db.reports.findEditable(reportID, in: slug, for: caller)
            let retouch = try given.validated(as: "retouch")
            guard retouch != former ?? Retouch() else { return (try db.reports.find(reportID, in: access), []) }
            try access.requireUnblocked()
            // A reviewer must always be able to black something out.
            var blackedOut = former ?? Retouch()
            blackedOut.blackouts = retouch.blackouts
            if !access.grants(.reviewer) || retouch != blackedOut { try access.requireOpenEntries(at: now) }
            guard access.project.allowsLooks || retouch.look == nil || retouch.look == former?.look else {
                throw Problem.invalid("look", "must be left out: this project has no looks")
            }

            let blackouts = retouch.blackouts ?? []
            if access.grants(.reviewer) {
                let kept = blackouts.filter { imposed.contains($0) || former?.blackouts?.contains($0) != true }
                try db.run("UPDATE photos SET imposed_blackouts = \(json: kept) WHERE id = \(id)")
            } else if !imposed.allSatisfy(blackouts.contains) {
                throw Problem.forbidden("A reviewer blacked out part of this photo, and only a reviewer can undo that.")
            }
            try db.photos.setRetouch(retouch, ofPhotoWhere: "id = \(id)")
            if access.project.has(.holdForRelease), !access.grants(.reviewer) {
                // Make a new version, so that a reviewer cannot release blackouts that they have not seen.
                try db.reportWriter.revise(report, [.photos], in: access, at: now)
            } else {
                try db.reportWriter.update(report.key, [.photos], in: access, at: now)
            }
            try db.moderation.requireNewReview(of: report, in: access, at: now)
            try db.events.emit(.reportRetouched, in: access, at: now, report: reportID, details: [id.description])
            return (
                try db.reports.find(reportID, in: access),
                former == nil
                    ? []
                    : PictureSize.allCases.map { .picture($0, of: hash, former) } + [.blurredPicture(of: hash, former)]
            )
        }
        for picture in outdated { try? await store.files.remove(picture) }
        return report
    }
}
