import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The forms that a `DesignDraft` describes, validated. Unlike publishing, it reports an error for every invalid row.
struct ValidatedDesign {
    typealias Row = DesignDraft.Row

    /// The forms. An invalid field is included without its rules, so that the preview can still show it.
    private(set) var forms: [ReportForm] = []
    private(set) var fields: [Row: FormField] = [:]
    private(set) var keys: [Row: String] = [:]
    /// The validation errors, in page order.
    private(set) var problems: [(type: Row, row: Row, control: String, problem: Problem)] = []

    private let draft: DesignDraft

    init(_ draft: DesignDraft) {
        self.draft = draft
        chooseKeys(for: draft.types) { draft[$0, .name].nonEmpty ?? "type" }
        for (index, type) in draft.types.enumerated() { add(type, at: "forms.\(index)") }
        guard problems.isEmpty else { return }
        do { forms = try forms.validated() } catch { recordProblem(error) }
    }

    func hasProblem(in row: Row) -> Bool { problems.contains { $0.row == row || $0.type == row } }

    private mutating func add(_ type: Row, at path: String) {
        let (draft, rows) = (draft, draft.fields(of: type))
        chooseKeys(for: rows) { draft[$0, .label].nonEmpty ?? draft[$0, .kind] }
        var form = ReportForm(key: keys[type] ?? "", name: draft[type, .name], fields: [])
        do { form = try form.validated(at: path) } catch { recordProblem(error) }
        for (index, row) in rows.enumerated() {
            let field = field(in: row)
            do {
                fields[row] = try field.validated(at: "\(path).fields.\(index)", after: form)
            } catch {
                recordProblem(error)
                fields[row] = field.relabelled(field.title, help: field.help)
            }
            if form[field.key] == nil, let field = fields[row] { form.fields.append(field) }
        }
        forms.append(form)
    }

    /// Builds a row's field without the options that its kind lacks. The draft keeps those, in case the kind changes.
    private func field(in row: Row) -> FormField {
        let kind = FormField.Kind(draft[row, .kind])
        let isTicked = { (part: DesignDraft.Part) in draft[row, part] == "true" }
        var field = FormField(
            keys[row] ?? "", kind, label: draft[row, .label].nonEmpty, help: draft[row, .help].nonEmpty,
            isPrivate: isTicked(.isPrivate))
        guard !kind.isAutomatic else { return field }
        (field.isRequired, field.keepsLastValue) = (isTicked(.isRequired), isTicked(.keepsLastValue))
        field.defaultValue = field.value(typed: draft[row, .defaultValue])
        if kind.hasRange { (field.minimum, field.maximum) = (.text(draft[row, .minimum]), .text(draft[row, .maximum])) }
        if kind.hasChoices {
            (field.choices, field.allowsOtherChoices) = (
                draft[row, .choices].nonEmptyLines, isTicked(.allowsOtherChoices)
            )
        }
        if let other = Row(draft[row, .conditionField]) {
            field.shownWhen = FormField.Condition(field: keys[other] ?? "", value: .text(draft[row, .conditionValue]))
        }
        return field
    }

    /// Gives each row a key: the typed one, else the published one, else a unique one made from the row's name.
    private mutating func chooseKeys(for rows: [Row], named name: (Row) -> String) {
        for row in rows { keys[row] = draft[row, .key].nonEmpty ?? draft[row, .publishedKey].nonEmpty }
        var taken = Set(rows.compactMap { keys[$0] })
        for row in rows where keys[row] == nil {
            let words = String(name(row).prefix(200)).searchKey.split { !$0.isLetter && !$0.isNumber }
            let stem = String(words.joined(separator: "_").unicodeScalars.prefix(60)).nonEmpty ?? "field"
            var (key, count) = (stem, 1)
            while !taken.insert(key).inserted {
                count += 1
                key = "\(stem)_\(count)"
            }
            keys[row] = key
        }
    }

    /// Records an error against the control that its field path, such as `forms.0.fields.2.key`, refers to.
    private mutating func recordProblem(_ problem: Problem) {
        var path = (problem.field ?? "").split(separator: ".").dropFirst()
        func next(among rows: [Row]) -> Row? {
            path.popFirst().flatMap { Int($0) }.flatMap { rows.dropFirst($0).first }
        }
        let type = next(among: draft.types) ?? draft.shownType
        var row = type
        if path.first == "fields" {
            path.removeFirst()
            row = next(among: draft.fields(of: type)) ?? type
        }
        let part = DesignDraft.Part(rawValue: path.joined(separator: ".")) ?? .key
        problems.append((type, row, part.name(in: row), problem))
    }
}
