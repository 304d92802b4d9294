import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Unpublished forms, as the text of the designer's controls. The draft is stored in the page, and may be invalid.
///
/// Each content type and each field is a row with a permanent number, and its controls are named after it, as in
/// `7.label`. So moving a row renames no control, and a condition still refers to its field when the key changes.
struct DesignDraft {
    typealias Row = Int

    static let maxBytes = 8_000_000

    /// The controls of a row, named as in the JSON of a field or a content type.
    enum Part: String, CaseIterable {
        case key, kind, label, help, minimum, maximum, choices, name
        case defaultValue = "default"
        case isRequired = "is_required"
        case allowsOtherChoices = "allows_other_choices"
        case conditionField = "shown_when.field"
        case conditionValue = "shown_when.value"
        case isPrivate = "is_private"
        case keepsLastValue = "keeps_last_value"
        /// The key under which reports already hold values.
        case publishedKey = "published_key"
        /// The rows of a content type's fields.
        case fields

        func name(in row: Row) -> String { "\(row).\(rawValue)" }
    }

    var form: Form
    /// The id of the element to focus after the last action.
    var focus: String?

    init(_ sent: Form) throws(Problem) {
        form = sent
        _ = try form.required("version", as: Int.self)
        let rows = types + types.prefix([ReportForm].maxCount).flatMap(fields)
        guard (1...[ReportForm].maxCount).contains(types.count), Set(rows).count == rows.count,
            types.allSatisfy({ fields(of: $0).count <= ReportContent.maxFields })
        else { throw .malformed("This is not a draft that the designer made. Load its page again.") }
    }

    init(_ opened: ProjectForms, replacing version: Int) {
        form = Form(values: ["version": String(version), "opened": String(opened.version)])
        for type in opened.forms {
            let row = newRow()
            types.append(row)
            (self[row, .key], self[row, .publishedKey], self[row, .name]) = (type.key, type.key, type.name)
            var rows: [String: Row] = [:]
            for field in type.fields {
                let fieldRow = newRow()
                rows[field.key] = fieldRow
                describe(field, in: fieldRow, dependingOn: field.shownWhen.flatMap { rows[$0.field] })
            }
            setFields(type.fields.compactMap { rows[$0.key] }, of: row)
        }
    }

    subscript(row: Row, part: Part) -> String {
        get { form[part.name(in: row)] }
        set { form.values[part.name(in: row)] = newValue }
    }

    /// The version that publishing is meant to replace.
    var version: Int { Int(form["version"]) ?? 0 }

    var types: [Row] {
        get { Self.rows(in: form["types"]) }
        set { form.values["types"] = newValue.map(String.init).joined(separator: " ") }
    }

    var shownType: Row {
        get { types.first { String($0) == form["shown"] } ?? types.first ?? 0 }
        set { form.values["shown"] = String(newValue) }
    }

    func fields(of type: Row) -> [Row] { Self.rows(in: self[type, .fields]) }

    mutating func setFields(_ rows: [Row], of type: Row) {
        self[type, .fields] = rows.map(String.init).joined(separator: " ")
    }

    /// Returns a new row number. Numbers are never reused, or a condition on a removed field would apply to a new one.
    mutating func newRow() -> Row {
        let row = Row(UInt32(form["last_row"]) ?? 0) + 1
        form.values["last_row"] = String(row)
        return row
    }

    mutating func markPublished(as version: Int, keys: [Row: String]) {
        (form.values["version"], form.values["opened"]) = (String(version), String(version))
        for (row, key) in keys { self[row, .publishedKey] = key }
    }

    private static func rows(in text: String) -> [Row] { text.split(separator: " ").compactMap { Row($0) } }

    private mutating func describe(_ field: FormField, in row: Row, dependingOn other: Row?) {
        let texts: [Part: String] = [
            .key: field.key, .publishedKey: field.key, .kind: field.kind.description, .label: field.label ?? "",
            .help: field.help ?? "", .choices: field.choices.joined(separator: "\n"),
            .minimum: field.text(of: field.minimum), .maximum: field.text(of: field.maximum),
            .defaultValue: field.text(of: field.defaultValue), .conditionField: other?.description ?? "",
            .conditionValue: field.text(of: field.shownWhen?.value),
        ]
        let flags: [Part: Bool] = [
            .isRequired: field.isRequired, .allowsOtherChoices: field.allowsOtherChoices, .isPrivate: field.isPrivate,
            .keepsLastValue: field.keepsLastValue,
        ]
        for (part, text) in texts.merging(flags.mapValues(\.description), uniquingKeysWith: { $1 }) {
            self[row, part] = text
        }
    }
}
