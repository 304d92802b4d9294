import Cryptography
import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// A CSV file with a task in each row.
struct TaskFile: Sendable {
    enum Column: String, SpreadsheetColumn {
        case name, instructions, assignee, due, area, latitude, longitude
        case minPhotos = "min_photos"

        var otherNames: [String] {
            switch self {
            case .name: ["task", "taskname", "title"]
            case .instructions: ["instruction", "description"]
            case .assignee: ["assignedto", "user", "username", "email"]
            case .due: ["duedate", "deadline", "deadlinedate"]
            case .area: ["areaname", "parcel", "field", "fieldname", "parcelname"]
            case .latitude: ["lat"]
            case .longitude: ["lon", "lng", "long"]
            case .minPhotos: ["photos", "minimumphotos", "leastphotos", "photosneeded"]
            }
        }
    }

    static let maxBytes = 10_000_000
    static let maxRows = 10_000

    let sheet: Spreadsheet<Column>

    /// Reads the file. This blocks the thread.
    init(_ file: File) throws { sheet = try Spreadsheet(file, needing: [.name, .assignee], maxRows: Self.maxRows) }

    /// Returns a task for each row. Ids are derived from the content, so importing the file again adds only new rows.
    func tasks(in access: ProjectAccess, _ db: Connection) throws -> [NewTask] {
        var occurrences: [SHA256Digest: Int] = [:]
        return try sheet.read(each: "task") { row in
            let draft = try TaskDraft(
                name: row[.name] ?? "", instructions: row[.instructions], assignee: row[.assignee] ?? "",
                due: CalendarDate.due(row[.due] ?? ""),
                area: row[.area].map { try Self.area(named: $0, in: access, db) },
                latitude: row.degrees(.latitude), longitude: row.degrees(.longitude),
                minPhotos: row.number(.minPhotos).map { Int(exactly: $0) ?? -1 })
            var task = try NewTask(draft, in: access, db)
            occurrences[task.digest, default: 0] += 1
            task.id = FieldTask.ID(derivedFrom: [task.digest.description, occurrences[task.digest].map(String.init)])
            return task
        }
    }

    private static func area(named name: String, in access: ProjectAccess, _ db: Connection) throws -> Area.ID {
        if let id = Area.ID(name.ignoringCaseAndSpacing) { return id }
        let ids: [Area.ID] = try db.values(
            "SELECT id FROM areas WHERE project_key = \(access.key) AND name_key = \(name.searchKey) LIMIT 2"
        )
        guard let id = ids.first else {
            throw Problem.invalid("area", "\(name.quoted) is not among the project’s areas")
        }
        guard ids.count == 1 else {
            throw Problem.invalid("area", "\(name.quoted) names several areas. Give its id, or rename it")
        }
        return id
    }
}
