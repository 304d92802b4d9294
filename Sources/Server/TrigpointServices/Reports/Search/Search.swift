import Database
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    package var search: SearchQueries { SearchQueries(db: self) }
}

/// The queries for searching and filtering.
package struct SearchQueries {
    let db: Connection

    /// Returns a condition on `reports` for the listed reports that match. It tests only what the user may see.
    ///
    /// - Throws: `Problem.indexing` if the search would miss reports that have just been imported.
    package func condition(for filter: ReportFilter, in access: ProjectAccess) throws -> SQL {
        if filter.search != nil || !filter.fields.isEmpty { try requireIndexed(access) }
        let search = try Search(
            filter, forms: filter.fields.isEmpty ? [] : db.forms.current(in: access).forms, access: access, db)
        let checks = SQL.all(search.checks)
        // The query planner cannot tell how many reports contain a word, so count the candidates, up to a limit.
        for keys in search.candidateQueries
        where try db.count(keys, upTo: Search.candidateLimit) < Search.candidateLimit {
            return "\(access.listedReports(among: keys)) AND \(checks)"
        }
        // With this many candidates, scanning the project in order soon fills a page.
        let isCandidate = search.candidateQueries.prefix(1).map { "\(unindexed: "reports.key") IN (\($0))" as SQL }
        return .all([access.listedReports] + isCandidate + [checks])
    }
}

/// A filter translated into SQL.
private struct Search {
    static let maxWords = 10
    /// Below this many candidates, fetching and sorting them is quicker than scanning the project in order.
    static let candidateLimit = 1000

    /// The conditions that a report must meet. These alone decide whether it matches.
    private(set) var checks: [SQL] = []
    /// Fast queries that each select the keys of all matching reports, and possibly of others.
    private(set) var candidateQueries: [SQL] = []
    private let access: ProjectAccess

    init(_ filter: ReportFilter, forms: [ReportForm], access: ProjectAccess, _ db: Connection) throws {
        self.access = access
        checks = filter.columnChecks(in: access)
        if let task = filter.task {
            let tasks: SQL = "SELECT key FROM tasks WHERE \(access.visibleTasks) AND id = \(task)"
            checks.append("reports.task_key IN (\(tasks))")
            candidateQueries.append("SELECT key FROM reports WHERE task_key IN (\(tasks))")
        }
        var words = try filter.search?.validLine("q", maxLength: 200).searchKey.words ?? []
        guard words.count <= Self.maxWords else {
            throw Problem.invalid("q", "must have at most \(Self.maxWords) words")
        }
        checks += words.map(containsWord)

        for (key, field) in filter.fields.sorted(by: { $0.key < $1.key }) {
            let isPrivate = access.isPrivate(field: key)
            let kinds = forms.filter { $0.key == filter.form ?? $0.key }.compactMap { $0[key]?.kind }
            // An error message must not reveal a private field's kind to someone who cannot see the field.
            let isKnown = Set(kinds).count == 1 && (!isPrivate || access.countsAsAuthor)
            let test = try FieldFilterSQL(field, key: key, kind: isKnown ? kinds.first : nil)
            let listed = access.publicFields.kinds[key]?.map(\.searchKey) ?? []
            if isPrivate {
                checks.append(access.managedReports)
            } else if test.range != nil || test.equality.map({ listed.contains($0.spelling) }) != true {
                checks.append(access.isShownInFull)
            }
            if let (spelling, condition) = test.equality {
                words.append(IndexedValue.token(project: access.key, field: key, value: spelling))
                checks.append(hasValue("field = \(key) AND \(condition)"))
            }
            if let range = test.range {
                candidateQueries.append(
                    "SELECT report_key FROM report_values WHERE project_key = \(access.key) AND field = \(key) AND \(range)"
                )
                checks.append(hasValue("field = \(key) AND \(range)"))
            }
        }
        if !words.isEmpty {
            candidateQueries.insert(SubstringIndex.reports.candidates(containing: words, in: db), at: 0)
        }
    }

    /// Returns a condition for the reports that contain a word. The public cannot see or search file names.
    private func containsWord(_ word: String) -> SQL {
        let isFileName: SQL = "field = \(IndexedValue.fileName)"
        let isPublic: SQL = "field IN \(list: access.publicFields.keys)"
        let isReadable: SQL =
            access.grants(.viewer)
            ? .any([access.managedReports, isFileName, isPublic])
            : "NOT \(isFileName) AND \(SQL.any([access.managedReports, isPublic]))"
        let inFull = SQL.any([
            .column("search_text", contains: word), hasValue(.all([.column("text", contains: word), isReadable])),
        ])
        guard !access.grants(.viewer) else { return inFull }
        return .any([.all([access.isShownInFull, inFull]), outlineContainsWord(word)])
    }

    /// Returns a condition for the word being in what the public sees of a report before it is released.
    private func outlineContainsWord(_ word: String) -> SQL {
        let kinds = access.publicFields.kinds.sorted { $0.key < $1.key }.compactMap { key, choices -> SQL? in
            let matching = choices.map(\.searchKey).filter { $0.contains(word) }
            return matching.isEmpty ? nil : "(field = \(key) AND text IN \(list: matching))"
        }
        return .any([.column("LOWER(town)", contains: word)] + (kinds.isEmpty ? [] : [hasValue(.any(kinds))]))
    }

    private func hasValue(_ condition: SQL) -> SQL {
        "EXISTS (SELECT 1 FROM report_values WHERE report_key = reports.key AND \(condition))"
    }
}

extension ReportFilter {
    fileprivate func columnChecks(in access: ProjectAccess) -> [SQL] {
        var checks: [SQL] = []
        if let bbox { checks.append(access.positions.isInsideUsingIndex(bbox)) }
        if let author { checks.append(access.isAuthoredBy(author)) }
        if let from { checks.append("local_date >= \(from)") }
        if let to { checks.append("local_date <= \(to)") }
        if let createdFrom { checks.append("reports.created_at >= \(createdFrom)") }
        if let createdTo { checks.append("reports.created_at <= \(createdTo)") }
        if to != nil || createdFrom != nil || createdTo != nil { checks.append("NOT \(SQL.isUndatedReport)") }
        if let located { checks.append(located ? "cell IS NOT NULL" : "cell IS NULL") }
        checks.append(statusCheck(in: access.project))
        if task == nil, author == nil, access.countsAsAuthor {
            checks.append("reports.kind = \(ReportKind.report)")
        }
        if let form { checks.append("form = \(form)") }
        return checks
    }
}

extension String {
    fileprivate var words: [String] { unicodeScalars.split(separator: " ").map { String($0) } }
}
