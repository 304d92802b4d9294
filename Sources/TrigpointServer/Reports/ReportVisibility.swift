import Database
import TrigpointAPI

/// Who sees which reports, as conditions on the `reports` table, so that pages, counts and pictures agree.
extension ProjectAccess {
    /// What lists and maps show.
    var listedReports: SQL { "reports.project_key = \(key) AND reports.deleted_at IS NULL" }

    var binnedReports: SQL { "reports.project_key = \(key) AND reports.deleted_at IS NOT NULL AND \(managedReports)" }

    /// What can be opened by its id.
    var readableReports: SQL { "reports.project_key = \(key) AND (reports.deleted_at IS NULL OR \(managedReports))" }

    /// Whether the user sees its private fields and what reviewers said of it.
    func seesPrivateParts(of report: Report) -> Bool { project.lets(user, change: report) }

    private var managedReports: SQL {
        project.grants(.reviewer) ? "TRUE" : project.grants(.contributor) ? "reports.author_id = \(user?.id)" : "FALSE"
    }
}

extension Project {
    func lets(_ user: User?, change report: Report) -> Bool {
        grants(.reviewer) || grants(.contributor) && report.author?.id == user?.id
    }
}

extension ReportFilter {
    static let maxSearchWords = 10

    func condition(for access: ProjectAccess) throws -> SQL {
        var conditions: [SQL] = []
        if let bbox { conditions.append(Self.inside(bbox)) }
        if let author {
            conditions.append("reports.author_id = (SELECT id FROM users WHERE name_key = \(author.comparisonKey))")
        }
        if let from { conditions.append("local_date >= \(from)") }
        if let to { conditions.append("local_date <= \(to)") }
        if let located { conditions.append(located ? "cell IS NOT NULL" : "cell IS NULL") }

        let words = try search?.validLine("q", maxLength: 200).searchKey.split(whereSeparator: \.isWhitespace) ?? []
        guard words.count <= Self.maxSearchWords else {
            throw Problem.invalid("q", "must have at most \(Self.maxSearchWords) words")
        }
        return .all(conditions + words.map { Self.mentions(String($0), for: access) })
    }

    /// The public is not told file names, so it cannot search by them either.
    private static func mentions(_ word: String, for access: ProjectAccess) -> SQL {
        let inText = SQL.column("search_text", contains: word)
        guard access.project.grants(.viewer) else { return inText }
        let inName = SQL.column("LOWER(file_name)", contains: word)
        return .any([inText, "EXISTS (SELECT 1 FROM photos WHERE report_key = reports.key AND \(inName))"])
    }

    /// The cell keys let the index narrow the search; the coordinates make it exact.
    private static func inside(_ box: BoundingBox) -> SQL {
        let cells = CellGrid.keyRanges(covering: box).map {
            "cell BETWEEN \($0.lowerBound) AND \($0.upperBound)" as SQL
        }
        let longitudes = box.parts.map { "longitude BETWEEN \($0.west) AND \($0.east)" as SQL }
        return .all([.any(cells), .any(longitudes), "latitude BETWEEN \(box.south) AND \(box.north)"])
    }
}
