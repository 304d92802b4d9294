import Database
import TrigpointAPI

/// What an export is asked to hold. Each part narrows it.
struct ExportChoice: Sendable, Equatable {
    var filter = ReportFilter()
    var reports: ReportSelection?
    var photo: Photo.ID?
}

/// A choice that has been checked against what its user may see.
struct ExportScope: Sendable {
    let access: ProjectAccess
    let choice: ExportChoice
    let task: StoredTask?
    /// On `reports`.
    let condition: SQL

    init(_ choice: ExportChoice, in access: ProjectAccess, _ db: Connection) throws {
        (self.access, self.choice) = (access, choice)
        task = try choice.filter.task.map { try db.task($0, in: access) }
        if let photo = choice.photo {
            _ = try db.permit(for: photo, size: nil, among: access.listedReports, arePublic: false)
        }
        let conditions: [SQL?] = [
            try db.condition(for: choice.filter, in: access), choice.reports.map { "reports.id IN \(list: $0.ids)" },
            choice.photo.map { "reports.key IN (SELECT report_key FROM photos WHERE id = \($0))" },
        ]
        condition = .all(conditions.compactMap(\.self))
    }

    var project: Project { access.project }
    var isWholeProject: Bool { choice == ExportChoice() }
    var title: String { task?.task.name ?? project.name }

    func photos(of report: Report) -> [Photo] { report.photos.filter { $0.id == choice.photo ?? $0.id } }
}

extension Store {
    func forEachReport(in scope: ExportScope, _ visit: (Report) async throws -> Void) async throws {
        // Few at a time, because each can have fifty photos with their records.
        try await forEach(
            pageSize: 20,
            in: { db, page in
                let found = try db.reports(where: scope.condition, in: scope.access, page)
                return (found.features, found.nextCursor)
            }, visit)
    }
}
