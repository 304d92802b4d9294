import Cryptography
import Database
import Formats
import TrigpointAPI
import TrigpointCommon

/// A table with a task in each row.
package struct TaskFile: Sendable {
    package enum Column: String, SpreadsheetColumn {
        case id, area, assignee, due, name, instructions
        case minPhotos = "min_photos"
        case shutterOnly = "shutter_only"

        package var headings: WordList {
            switch self {
            case .id: "id taskid reference ref taskreference"
            case .name:
                "name task taskname title aufgabe titel tâche nom titre tarea nombre título nome taak naam nazwa název"
            case .instructions:
                """
                instructions instruction description anweisung* beschreibung consigne* instrucciones descripción \
                istruzioni omschrijving opis popis
                """
            case .assignee:
                """
                assignee assignedto user username email emailaddress zuständig bearbeiter benutzer responsable \
                responsabile usuario utilisateur gebruiker verantwoordelijke betriebsnummer farmernumber relatienummer
                """
            case .due: "due duedate deadline deadlinedate"
            case .area:
                """
                area areaname parcel field fieldname parcelname parcelid fieldid fläche schlag flurstück parzelle \
                parcelle parcela particella perceel działka
                """
            case .minPhotos: "minphotos photos minimumphotos leastphotos photosneeded fotos"
            case .shutterOnly: "shutteronly isshutteronly cameraonly"
            }
        }

        package var words: WordList {
            switch self {
            case .name: "task title"
            case .assignee: "assignee assigned responsible email"
            case .due:
                """
                due deadline *frist fällig* termin* échéance limite vencimiento plazo scadenza prazo einddatum \
                vervaldatum
                """
            case .id, .instructions, .area, .minPhotos, .shutterOnly: ""
            }
        }

        package var hints: WordList {
            self == .assignee ? "farmer person member applicant boer landwirt agricultor agriculteur" : ""
        }
    }

    /// A row as a task.
    struct Row {
        /// Such as "Line 3".
        let name: String
        let reference: String?
        /// The cells of the other columns, the empty ones too.
        let values: [String: String]
        let task: NewTask
    }

    package static let maxBytes = 10_000_000
    static let maxRows = 10_000

    let sheet: Spreadsheet<Column>
    private let dateOrder: ParsedTime.Order?

    /// Finds the columns. This blocks the thread.
    init(_ table: TableContents, options: FileOptions) throws {
        var sheet = try Spreadsheet<Column>(table, needing: [.name, .assignee], hasPositions: true, options: options)
        dateOrder = try sheet.dateOrder(of: .due)
        sheet.keepOtherColumns(upTo: NewTask.maxAttributes)
        self.sheet = sheet
    }

    /// Returns a task for each row, with an id that is derived from its content.
    func rows(in access: ProjectAccess, _ db: Connection) throws -> [Row] {
        var occurrences: [SHA256Digest: Int] = [:]
        return try sheet.read(each: "task") { row in
            let position = try row.position()
            var draft = try TaskDraft(
                name: row[.name]?.asLine(maxLength: .max) ?? "", instructions: row[.instructions],
                assignee: row[.assignee]?.asBareCell ?? "",
                due: row.date(.due, order: dateOrder, in: access.project),
                area: row[.area].map { try Self.area(named: $0.asBareCell, in: access, db) },
                latitude: position?.latitude, longitude: position?.longitude,
                minPhotos: row.number(.minPhotos).map { Int(exactly: $0) ?? -1 })
            (draft.reference, draft.attributes) = (row[.id]?.asBareCell, row.otherValues)
            draft.isShutterOnly = try row[.shutterOnly].map(Self.isShutterOnly)
            var task = try NewTask(draft, in: access, db)
            let digest = task.requestDigest
            occurrences[digest, default: 0] += 1
            task.id = FieldTask.ID(derivedFrom: [digest.description, occurrences[digest].map(String.init)])
            return Row(name: row.name, reference: draft.reference, values: draft.attributes ?? [:], task: task)
        }
    }

    private static func isShutterOnly(_ text: String) throws(Problem) -> Bool {
        do { return try FieldValue.text(text.asBareCell).readFlag() } catch { throw .invalid("shutter_only", error) }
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
