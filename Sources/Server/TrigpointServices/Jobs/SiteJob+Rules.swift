import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension SiteJob {
    package static let maxNumberLength = 200
    static let maxShots = 50
    static let maxShotLength = 100
    static let maxCorners = 500

    /// Returns the job number in a report's value, or nil if it is blank or too long to be one.
    static func number(in value: FieldValue?) -> String? {
        let text = value?.entries.first?.asLine(maxLength: maxNumberLength + 1) ?? ""
        return text.searchKey.isEmpty || text.unicodeScalars.count > maxNumberLength ? nil : text
    }

    /// Returns a key that sorts 9 before 10. It is stored.
    static func sortKey(of number: String) -> String {
        let padded = number.searchKey.replacing(/[0-9]+/) {
            String(repeating: "0", count: max(12 - $0.output.count, 0)) + $0.output
        }
        return "\(padded) \(number.searchKey)"
    }

    package var summary: JobSummary { JobSummary(id: id, number: number, name: name) }
    package var label: String { summary.label }
}

extension JobSummary {
    package var label: String { name.isEmpty ? localized("Job \(number)") : "\(number) \(name)" }
}

extension ProjectAccess {
    var isLimitedToOwnJobs: Bool { !project.isPublic && project.has(.ownJobsOnly) && role == .contributor }

    /// A condition on `site_jobs`.
    var visibleJobs: SQL {
        let isVisible: SQL =
            isLimitedToOwnJobs ? "site_jobs.key IN \(list: ownJobs)" : grants(.viewer) ? "TRUE" : "FALSE"
        return "site_jobs.project_key = \(key) AND \(isVisible)"
    }

    /// A condition for the reports whose job the user may know, which is not all where its number is a private field.
    var showsItsJob: ReportCondition { isPrivate(field: SiteJob.field) ? managedReports : .always }
}
