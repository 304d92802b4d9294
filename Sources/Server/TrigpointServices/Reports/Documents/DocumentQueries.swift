import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// What a document belongs to.
package enum DocumentOwner: Sendable {
    case report(Report.ID)
    case job(SiteJob.ID)
}

/// The documents of one report or job, once the caller may change them.
struct DocumentShelf {
    let access: ProjectAccess
    let table: SQL
    let column: SQL
    let key: SQL
    /// One of these is set.
    var report: ReportRecord?
    var job: SiteJob?

    var rows: SQL { "\(column) = \(key)" }
}

extension Connection {
    var documents: DocumentQueries { DocumentQueries(db: self) }
}

/// The queries for documents. Those of reports and those of jobs have a table each, with the same columns.
struct DocumentQueries {
    let db: Connection

    func list(ofReports keys: [ReportKey], in access: ProjectAccess) throws -> [ReportKey: [ReportDocument]] {
        try list(in: "report_documents", by: "report_key", where: "report_key IN \(list: keys)", access)
    }

    func list(ofJobs keys: [JobKey], in access: ProjectAccess) throws -> [JobKey: [ReportDocument]] {
        try list(in: "job_documents", by: "job_key", where: "job_key IN \(list: keys)", access)
    }

    func first(on shelf: DocumentShelf, where condition: SQL) throws -> ReportDocument? {
        let found: [Int64: [ReportDocument]] = try list(
            in: shelf.table, by: shelf.column, where: "\(shelf.rows) AND \(condition)", shelf.access)
        return found.first?.value.first
    }

    /// Returns a document that the caller may read. Only members may, because nobody checks documents for the public.
    func find(_ id: ReportDocument.ID, in access: ProjectAccess) throws -> (ReportDocument, DocumentOwner) {
        try access.require(.viewer)
        let sources: [(table: SQL, parent: SQL, column: SQL, isVisible: SQL)] = [
            ("report_documents", "reports", "report_key", access.readableReports),
            ("job_documents", "site_jobs", "job_key", access.visibleJobs),
        ]
        for (table, parent, column, isVisible) in sources {
            let isIts: SQL = "\(parent).key = (SELECT \(column) FROM \(table) WHERE id = \(id))"
            let query: SQL = "SELECT \(parent).id FROM \(parent) WHERE \(isIts) AND \(unindexed: "(\(isVisible))")"
            let owner: DocumentOwner? =
                try parent.text == "reports"
                ? db.value(query, as: Report.ID.self).map { .report($0) }
                : db.value(query, as: SiteJob.ID.self).map { .job($0) }
            guard let owner else { continue }
            let found: [Int64: [ReportDocument]] = try list(in: table, by: column, where: "id = \(id)", access)
            if let document = found.first?.value.first { return (document, owner) }
        }
        throw Problem.notFound("The project has no document with that id.")
    }

    /// Throws unless the caller's role lets them change those documents. It does not check that a report is unlocked.
    func shelf(of owner: DocumentOwner, in slug: String, for caller: Caller) throws -> DocumentShelf {
        switch owner {
        case .report(let id):
            let access = try db.projects.find(slug, for: caller, needing: .contributor)
            let report = try db.reports.record(id, in: access)
            guard access.lets(access.user, change: report) else {
                throw Problem.forbidden("Only its author and the project's reviewers can change a report's documents.")
            }
            return DocumentShelf(
                access: access, table: "report_documents", column: "report_key", key: "\(report.key)", report: report)
        case .job(let id):
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let stored = try db.siteJobs.find(id, in: access)
            return DocumentShelf(
                access: access, table: "job_documents", column: "job_key", key: "\(stored.key)", job: stored.job)
        }
    }

    /// Erases documents. Returns their hashes.
    @discardableResult
    func erase(from table: SQL, where condition: SQL, inProject project: ProjectKey, at now: Timestamp) throws
        -> [SHA256Digest]
    {
        let files: [(hash: SHA256Digest, byteCount: Int)] = try db.rows(
            "DELETE FROM \(table) WHERE \(condition) RETURNING sha256, byte_count"
        ) { try ($0["sha256"], $0["byte_count"]) }
        for (hash, byteCount) in files {
            try db.quotas.addStoredBytes(-byteCount, toProject: "\(project)")
            try db.originals.discardIfUnused(hash, at: now)
        }
        return files.map(\.hash)
    }

    /// Gives one job's documents to another, except those that it has too.
    func move(from source: JobKey, to target: JobKey, in access: ProjectAccess, at now: Timestamp) throws {
        let isThere: SQL = "sha256 IN (SELECT sha256 FROM job_documents WHERE job_key = \(target))"
        try erase(from: "job_documents", where: "job_key = \(source) AND \(isThere)", inProject: access.key, at: now)
        try db.run("UPDATE job_documents SET job_key = \(target) WHERE job_key = \(source)")
    }

    private func list<Key: Hashable & DatabaseValueConvertible>(
        in table: SQL, by column: SQL, where condition: SQL, _ access: ProjectAccess
    ) throws -> [Key: [ReportDocument]] {
        guard access.grants(.viewer) else { return [:] }
        var documents: [Key: [ReportDocument]] = [:]
        try db.forEachRow(
            """
            SELECT \(column) AS owner_key, id, file_name, page_count, byte_count, sha256, created_at FROM \(table)
            WHERE \(condition) ORDER BY created_at, id
            """
        ) { row in
            let (key, id): (Key, ReportDocument.ID) = try (row["owner_key"], row["id"])
            func url(_ path: PathTemplate) -> String { path.url(access.project, Argument(.document, id)) }
            documents[key, default: []].append(
                try ReportDocument(
                    id: id, name: row["file_name"], pageCount: row["page_count"], byteCount: row["byte_count"],
                    sha256: row["sha256"], url: url(API.document.path), thumbnailURL: url(API.documentThumbnail.path),
                    pagesURL: url(API.documentPagesPath), createdAt: row["created_at"]))
        }
        return documents
    }
}
