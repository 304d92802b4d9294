import Database

/// Something that a report has none, one or several values of, and that a `ReportCondition` can test.
///
/// The triggers that fill `report_changes` must name every column of `reports` that is read here or by a `ReportFlag`.
package enum ReportColumn: Hashable, Sendable {
    package enum Fields: Hashable, Sendable {
        case all
        case allButPhotos
        case only([String])
    }

    case status, form, author, task, job, localDate, searchText, town, townInLowerCase, ward, crew, reference
    /// A field's value, or the first entry of its list.
    case firstValue(field: String)
    case text(Fields)
    case number(field: String)
    case day(field: String)

    package static func text(field: String) -> Self { .text(.only([field])) }

    var expression: SQL {
        switch self {
        // Few statuses exist, so their index would find too many reports.
        case .status: "\(unindexed: "reports.status")"
        case .form: "reports.form"
        case .author: "reports.author_id"
        case .task: "reports.task_key"
        case .job: "reports.job_key"
        case .localDate: "reports.local_date"
        case .searchText: "reports.search_text"
        case .town: "reports.town"
        case .ward: "reports.ward"
        case .crew: "reports.crew_id"
        case .reference: "reports.reference_number"
        case .townInLowerCase: "LOWER(reports.town)"
        case .firstValue(let field):
            "(SELECT text FROM report_values WHERE report_key = reports.key AND field = \(field) ORDER BY ordinal LIMIT 1)"
        case .text: "report_values.text"
        case .number: "report_values.number"
        case .day: "report_values.day"
        }
    }

    /// A condition for the report's rows of `report_values` that hold this column, or nil if `reports` holds it.
    var valueRows: SQL? {
        let fields: Fields? =
            switch self {
            case .text(let fields): fields
            case .number(let field), .day(let field): .only([field])
            default: nil
            }
        let name: SQL = "\(unindexed: "report_values.field")"
        let isWanted: SQL? = fields.map {
            switch $0 {
            case .all: "TRUE"
            case .allButPhotos: "\(name) <> \(IndexedValue.ofPhotos)"
            case .only(let keys): "\(name) IN \(list: keys)"
            }
        }
        return isWanted.map { "report_values.report_key = reports.key AND \($0)" }
    }

    /// Returns a condition on `reports` for those with a value that passes a test.
    func test(_ passes: (_ value: SQL) -> SQL) -> SQL {
        guard let valueRows else { return passes(expression) }
        return "EXISTS (SELECT 1 FROM report_values WHERE \(valueRows) AND \(passes(expression)))"
    }
}
