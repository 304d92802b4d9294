import Cryptography
import Database
import Formats
import SystemSupport
import TrigpointAPI

/// A CSV file with a task in each row.
struct TaskFile: Sendable {
    enum Column: String, CaseIterable {
        case name, instructions, assignee, due, area, latitude, longitude
        case minPhotos = "min_photos"

        fileprivate var otherNames: [String] {
            switch self {
            case .name: ["task", "taskname", "title"]
            case .instructions: ["instruction", "description"]
            case .assignee: ["assignedto", "user", "username", "email"]
            case .due: ["duedate", "deadline"]
            case .area: ["areaname", "parcel", "field"]
            case .latitude: ["lat"]
            case .longitude: ["lon", "lng", "long"]
            case .minPhotos: ["photos", "minimumphotos", "leastphotos"]
            }
        }

        fileprivate init?(heading: String) {
            func letters(_ text: String) -> String { text.searchKey.filter(\.isLetter) }
            let key = letters(heading)
            guard
                let column = Self.allCases.first(where: { letters($0.rawValue) == key || $0.otherNames.contains(key) })
            else { return nil }
            self = column
        }
    }

    static let maxBytes = 10_000_000
    static let maxRows = 10_000
    private static let maxComplaints = 10

    private let rows: [CSV.Row]
    private let columns: [Column?]

    /// Blocks. Rows above the headings, such as a title, are passed over.
    init(_ file: File) throws {
        var (reader, rows) = (CSVReader(), [CSV.Row]())
        do {
            try file.forEachChunk {
                rows += try reader.read($0)
                guard rows.count <= Self.maxRows + 10 else {
                    throw Problem.unreadableFile("The file has more than \(Self.maxRows.counting("row")). Split it.")
                }
            }
            rows += try reader.finish()
        } catch let failure as CSV.Failure {
            throw Problem.unreadableFile(failure.description)
        }
        let start = rows.prefix(10).firstIndex {
            Set($0.cells.compactMap(Column.init(heading:))).isSuperset(of: [.name, .assignee])
        }
        guard let start else {
            throw Problem.unreadableFile("The file has no row with the headings “name” and “assignee”.")
        }
        (self.rows, columns) = (Array(rows[(start + 1)...]), rows[start].cells.map(Column.init(heading:)))
        if let twice = Column.allCases.first(where: { column in columns.count { $0 == column } > 1 }) {
            throw Problem.unreadableFile(
                "Line \(rows[start].line) has two columns that could be “\(twice.rawValue)”. Remove one.")
        }
        guard !self.rows.isEmpty else { throw Problem.unreadableFile("The file has no row below its headings.") }
    }

    /// Their ids come from their content, so that a file can be imported again after rows were added to it.
    func tasks(in access: ProjectAccess, _ db: Connection) throws -> [NewTask] {
        var (tasks, complaints, occurrences) = ([NewTask](), [String](), [SHA256Digest: Int]())
        for row in rows {
            do {
                var task = try NewTask(draft(of: row, in: access, db), in: access, db)
                occurrences[task.digest, default: 0] += 1
                task.id = FieldTask.ID(derivedFrom: [
                    task.digest.description, occurrences[task.digest].map(String.init),
                ])
                tasks.append(task)
            } catch let problem as Problem {
                complaints.append("Line \(row.line): \(problem.detail)")
            }
        }
        guard complaints.isEmpty else {
            let more = complaints.count - Self.maxComplaints
            let lines = complaints.prefix(Self.maxComplaints) + (more > 0 ? ["And \(more.counting("more row"))."] : [])
            throw Problem.unreadableFile((["No task was made."] + lines).joined(separator: "\n"))
        }
        return tasks
    }

    private func draft(of row: CSV.Row, in access: ProjectAccess, _ db: Connection) throws -> TaskDraft {
        guard row.cells.dropFirst(columns.count).allSatisfy(\.spellingKey.isEmpty) else {
            throw Problem.unreadableFile("The row has more cells than there are headings.")
        }
        func text(_ column: Column) -> String? {
            zip(columns, row.cells).first { $0.0 == column && !$0.1.spellingKey.isEmpty }?.1
        }
        func number(_ column: Column) throws(Problem) -> Double? {
            // Degrees have no thousands, so a comma in them is never ambiguous.
            let typed = column == .minPhotos ? text(column) : text(column)?.replacing(",", with: ".")
            do { return try typed.map(Double.init(typed:)) } catch { throw .invalid(column.rawValue, error) }
        }
        return try TaskDraft(
            name: text(.name) ?? "", instructions: text(.instructions), assignee: text(.assignee) ?? "",
            due: CalendarDate.due(text(.due) ?? ""), area: text(.area).map { try Self.area(named: $0, in: access, db) },
            latitude: number(.latitude), longitude: number(.longitude),
            minPhotos: number(.minPhotos).map { Int(exactly: $0) ?? -1 })
    }

    private static func area(named name: String, in access: ProjectAccess, _ db: Connection) throws -> Area.ID {
        if let id = Area.ID(name.spellingKey) { return id }
        let ids: [Area.ID] = try db.rows(
            "SELECT id FROM areas WHERE project_key = \(access.key) AND name_key = \(name.searchKey) LIMIT 2"
        ) { try $0.next() }
        guard let id = ids.first else {
            throw Problem.invalid("area", "\(name.quoted) is not among the project’s areas")
        }
        guard ids.count == 1 else {
            throw Problem.invalid("area", "\(name.quoted) names several areas. Give its id, or rename it")
        }
        return id
    }
}
