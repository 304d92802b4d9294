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
    /// Below this many candidates, fetching them is quicker than scanning the project.
    private static let candidateLimit = 1000

    let db: Connection

    /// Returns the condition in a form that looks reports up by key, or nil if each query selects too many keys.
    ///
    /// The query planner cannot tell how many reports contain a word, so this reads the keys, up to a limit.
    ///
    /// - Parameter candidates: Fast queries that each select the keys of all reports that meet the condition.
    package func lookingUp(_ condition: SQL, ifFewAmong candidates: [SQL]) throws -> SQL? {
        for query in candidates {
            let keys: [Int64] = try db.values("\(query) LIMIT \(Self.candidateLimit)")
            if keys.count < Self.candidateLimit {
                return "reports.key IN \(list: keys) AND \(unindexed: "(\(condition))")"
            }
        }
        return nil
    }

    /// Returns a query for the keys of all reports in which a field has a value, and possibly of others.
    package func candidates(withValue value: String, inField field: String, in access: ProjectAccess) -> SQL {
        let token = IndexedValue.token(project: access.key, field: field, value: value.searchKey)
        return SubstringIndex.reports.candidates(containing: [token], in: db)
    }

    /// Returns a condition on `reports` for the listed reports that match. It tests only what the user may see.
    package func condition(for filter: ReportFilter, in access: ProjectAccess) throws -> SQL {
        let search = try Search(filter, in: access, db)
        if let fewCandidates = try search.amongFewCandidates() { return fewCandidates }
        let isCandidate = search.candidateQueries.prefix(1).map { "\(unindexed: "reports.key") IN (\($0))" as SQL }
        return try .all(["reports.project_key = \(access.key)"] + isCandidate + [search.sql(findingBoxByIndex: true)])
    }
}

/// A filter translated into a condition, with the ways to find the reports that meet it.
struct Search {
    static let maxWords = 10

    let db: Connection
    let access: ProjectAccess
    let filter: ReportFilter
    /// Fast queries that each select the keys of all matching reports, and possibly of others.
    private(set) var candidateQueries: [SQL] = []
    /// The author of every match, if there is one.
    private(set) var author: User.ID?
    private var checks: [ReportCondition]
    private let isRounded: Bool

    var positions: PositionColumns {
        get throws { isRounded ? try access.publicPositions : .exact }
    }

    /// Whether only a scan can test positions, because the stored rounded ones are being changed.
    var mustScan: Bool { isRounded && !access.hasCurrentPublicPositions }

    /// Whether a report is listed for the user and matches, apart from the filter's box.
    var condition: ReportCondition { .all(checks) }

    /// - Parameter asPublished: Finds only published reports, by their public positions, as feeds do.
    /// - Throws: A 503 if the answer would be wrong while an import or another large change is under way.
    init(_ filter: ReportFilter, asPublished: Bool = false, in access: ProjectAccess, _ db: Connection) throws {
        isRounded = asPublished ? access.project.community.roundingM != nil : access.roundsPositions
        // Words also match the nearest town.
        if filter.search != nil, access.withholdsPublicPositions { throw Problem.stillChanging }
        (self.db, self.access, self.filter) = (db, access, filter)
        if filter.search != nil || !filter.fields.isEmpty { try db.search.requireIndexed(access) }
        checks = try [asPublished ? access.isPublished : access.isListed] + filter.columnChecks(in: access)

        if let name = filter.author {
            author = try access.author(named: name, db)
            checks.append(access.isAuthoredBy(author))
            if author == nil { candidateQueries.append("SELECT 0 WHERE FALSE") }
        }
        if access.seesOnlyOwnReports { author = access.user?.id }
        if let id = filter.task {
            let task: TaskKey? = try db.value("SELECT key FROM tasks WHERE \(access.visibleTasks) AND id = \(id)")
            checks.append(.equals(.task, task))
            candidateQueries.append("SELECT key FROM reports WHERE task_key = \(task)")
        }

        if let id = filter.job {
            let job: JobKey? = try db.value("SELECT key FROM site_jobs WHERE \(access.visibleJobs) AND id = \(id)")
            checks += [.equals(.job, job), access.showsItsJob]
            candidateQueries.append("SELECT key FROM reports WHERE job_key = \(job)")
        }
        if let client = filter.client {
            let jobs = try db.siteJobs.jobs(ofClient: client, in: access).map(\.key)
            checks += [.oneOf(.job, jobs.map(\.databaseValue)), access.showsItsJob]
            candidateQueries.append("SELECT key FROM reports WHERE job_key IN \(list: jobs)")
        }
        try addHandlingChecks()
        let words = try filter.search?.validLine("q", maxLength: 200).searchKey.words ?? []
        guard words.count <= Self.maxWords else {
            throw Problem.invalid("q", "must have at most \(Self.maxWords) words")
        }
        var indexed = try addFieldChecks()
        for word in words {
            // The index lacks the names of jobs, so it cannot narrow the search by a word that one of them has.
            let jobs = try db.siteJobs.keys(named: word, in: access).map(\.databaseValue)
            if jobs.isEmpty { indexed.append(word) }
            checks.append(
                jobs.isEmpty
                    ? containsWord(word) : .any([containsWord(word), .all([.oneOf(.job, jobs), access.showsItsJob])]))
        }
        if !indexed.isEmpty {
            candidateQueries.insert(SubstringIndex.reports.candidates(containing: indexed, in: db), at: 0)
        }
    }

    mutating func narrow(to condition: ReportCondition) { checks.append(condition) }

    /// Returns the condition, with the box, for a query on the project's reports.
    func sql(findingBoxByIndex: Bool = false) throws -> SQL {
        guard let box = filter.bbox else { return condition.sql }
        let isInside = try findingBoxByIndex ? positions.isInsideUsingIndex(box) : positions.isInside(box)
        return "\(condition) AND \(isInside)"
    }

    /// Returns a condition on `reports` that looks the matches up by key, or nil if no index narrows them to a few.
    func amongFewCandidates() throws -> SQL? {
        if mustScan { return nil }
        return try db.search.lookingUp("reports.project_key = \(access.key) AND \(sql())", ifFewAmong: candidateQueries)
    }

    /// Returns a scan for the matches, or for those among them that are in a group and meet one more condition.
    func scan(
        _ cache: BlockCache, of members: ReportGroup.Members? = nil, where also: ReportCondition = .always
    ) -> ReportScan {
        // A filter by author scans the project's blocks, which are likelier to be cached than each author's.
        let group = (access.seesOnlyOwnReports ? author : nil).map(ReportGroup.Members.author) ?? .all
        var scan = ReportScan(
            ReportGroup(project: access.key, members: members ?? group), where: .all(checks + [also]),
            inside: filter.bbox,
            roundedTo: isRounded ? access.project.community.roundingM : nil, cache, db)
        if let located = filter.located { scan.cells.removeAll { ($0 == BlockList.unlocatedCells) == located } }
        return scan
    }

    /// Adds the checks of how staff handle a report.
    private mutating func addHandlingChecks() throws {
        if filter.crew != nil || filter.dueBefore != nil { try access.require(.viewer) }
        if let ward = filter.ward {
            try db.wards.requireCurrent(in: access)
            checks.append(access.seesWards ? .equals(.ward, ward) : .never)
        }
        if let crew = filter.crew { checks.append(.equals(.crew, crew)) }
        if let time = filter.dueBefore { checks.append(try access.isOverdue(at: time, db)) }
        if let isHidden = filter.isHidden { checks.append(isHidden ? .not(.flag(.unhidden)) : .flag(.unhidden)) }
        if let awaits = filter.awaitsRelease { checks.append(awaits ? .not(.flag(.released)) : .flag(.released)) }
        if let number = filter.reference {
            checks.append(.equals(.reference, number))
            candidateQueries.append(
                "SELECT key FROM reports WHERE project_key = \(access.key) AND reference_number = \(number)")
        }
    }

    /// Adds the checks of fields, and returns the words that stand for their values in the search index.
    private mutating func addFieldChecks() throws -> [String] {
        let forms = filter.fields.isEmpty ? [] : try db.forms.current(in: access).forms
        var tokens: [String] = []
        for (key, field) in filter.fields.sorted(by: { $0.key < $1.key }) {
            let isPrivate = access.isPrivate(field: key)
            let kinds = forms.filter { $0.key == filter.form ?? $0.key }.compactMap { $0[key]?.kind }
            // An error message must not reveal a private field's kind to someone who cannot see the field.
            let isKnown = Set(kinds).count == 1 && (!isPrivate || access.countsAsAuthor)
            let test = try FieldTest(field, key: key, kind: isKnown ? kinds.first : nil)
            let listed = access.publicFields.kinds[key]?.map(\.searchKey) ?? []
            if isPrivate {
                checks.append(access.managedReports)
            } else if !test.ranges.isEmpty || test.equality.map({ listed.contains($0.spelling) }) != true {
                checks.append(access.isShownInFull)
            }
            if let (spelling, condition) = test.equality {
                tokens.append(IndexedValue.token(project: access.key, field: key, value: spelling))
                checks.append(condition)
            }
            for (column, least, most) in test.ranges {
                checks.append(.between(column, least, most))
                candidateQueries.append(
                    """
                    SELECT report_key FROM report_values WHERE project_key = \(access.key) AND field = \(key)
                        AND \(SQL.range(of: column.expression, from: least, to: most))
                    """)
            }
        }
        return tokens
    }

    /// Returns a condition for the reports that contain a word. The public cannot search file names or photos' writing.
    private func containsWord(_ word: String) -> ReportCondition {
        let isMember = access.grants(.viewer)
        let openFields = access.publicFields.keys.sorted() + (isMember ? [IndexedValue.ofPhotos] : [])
        var places: [ReportCondition] = [.contains(.searchText, word: word)]
        if !access.grants(.reviewer) { places.append(.contains(.text(.only(openFields)), word: word)) }
        if access.countsAsAuthor {
            places.append(
                .all([access.managedReports, .contains(.text(isMember ? .all : .allButPhotos), word: word)]))
        }
        return isMember ? .any(places) : .any([.all([access.isShownInFull, .any(places)]), outlineContainsWord(word)])
    }

    /// Returns a condition for the word being in what the public sees of a report before it is released.
    private func outlineContainsWord(_ word: String) -> ReportCondition {
        let kinds = access.publicFields.kinds.sorted { $0.key < $1.key }.compactMap {
            key, choices -> ReportCondition? in
            let matching = choices.map(\.searchKey).filter { $0.contains(word) }
            return matching.isEmpty ? nil : .oneOf(.text(field: key), matching.map(\.databaseValue))
        }
        return .any([.contains(.townInLowerCase, word: word)] + kinds)
    }
}

extension ReportFilter {
    /// Whether the filter uses only the box and the status, so that the map index can answer it.
    package var isOnlyPlaceAndStatus: Bool {
        var rest = self
        (rest.bbox, rest.status, rest.isOpen) = (nil, nil, nil)
        return rest == ReportFilter()
    }

    var testsStatus: Bool { status != nil || isOpen != nil }

    /// Returns the stored statuses that match, or nil if all do.
    func statuses(in access: ProjectAccess) throws(Problem) -> [String]? {
        guard testsStatus else { return nil }
        let settings = access.project.settings
        let wanted = (status.map { [$0] } ?? settings.statuses).filter {
            settings.statuses.contains($0) && (isOpen == nil || settings.isOpen($0) == isOpen)
        }
        return try access.storedNames(ofStatuses: wanted)
    }

    fileprivate func columnChecks(in access: ProjectAccess) throws -> [ReportCondition] {
        var checks: [ReportCondition] = []
        if task == nil, author == nil, access.countsAsAuthor { checks.append(.flag(.notAfterPhotos)) }
        if let located { checks.append(.flag(located ? .located : .unlocated)) }
        if to != nil || createdFrom != nil || createdTo != nil { checks.append(.flag(.dated)) }
        if from != nil || to != nil { checks.append(.between(.localDate, from?.databaseValue, to?.databaseValue)) }
        if let statuses = try statuses(in: access) { checks.append(.hasStatus(statuses)) }
        if let form { checks.append(.equals(.form, form)) }
        if createdFrom != nil || createdTo != nil { checks.append(.received(from: createdFrom, to: createdTo)) }
        return checks
    }
}

extension String {
    fileprivate var words: [String] { unicodeScalars.split(separator: " ").map { String($0) } }
}
