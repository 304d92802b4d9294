import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The action of a button in the form designer.
enum DesignAction {
    case show(DesignDraft.Row)
    case addType
    case addField(FormField.Kind)
    case move(DesignDraft.Row, by: Int)
    case duplicate(DesignDraft.Row)
    case remove(DesignDraft.Row)
    case publish(over: Int)

    init?(_ text: String) {
        let words = text.split(separator: " ", maxSplits: 1).map(String.init)
        switch (words.first ?? "", words.last.flatMap { Int($0) }) {
        case ("show", let row?): self = .show(row)
        case ("add-type", _): self = .addType
        case ("add-field", _): self = .addField(FormField.Kind(words.last ?? ""))
        case ("earlier", let row?): self = .move(row, by: -1)
        case ("later", let row?): self = .move(row, by: 1)
        case ("duplicate", let row?): self = .duplicate(row)
        case ("remove", let row?): self = .remove(row)
        case ("publish", let version?): self = .publish(over: version)
        default: return nil
        }
    }

    private var text: String {
        switch self {
        case .show(let row): "show \(row)"
        case .addType: "add-type"
        case .addField(let kind): "add-field \(kind)"
        case .move(let row, let step): "\(step < 0 ? "earlier" : "later") \(row)"
        case .duplicate(let row): "duplicate \(row)"
        case .remove(let row): "remove \(row)"
        case .publish(let version): "publish \(version)"
        }
    }

    func button(_ label: String, style: String = "", isOffered: Bool = true, _ attributes: Attribute...) -> HTML {
        let common: [Attribute] = [
            .classes("button \(style)"), .type("button"), .data("action", text),
            .aria("disabled", isOffered ? nil : "true"),
        ]
        return Tag.button(common + attributes) { label }
    }
}

extension DesignDraft {
    static func headingID(of row: Row) -> String { "heading-\(row)" }

    var hasRoomForType: Bool { types.count < [ReportForm].maxCount }
    var hasRoomForField: Bool { fields(of: shownType).count < ReportContent.maxFields }

    /// Returns the draft after the action. Field actions apply to the shown content type. Impossible ones are ignored.
    func performing(_ action: DesignAction?) -> DesignDraft {
        var draft = self
        switch action {
        case .show(let type): draft.shownType = type
        case .addType where hasRoomForType: draft.addType()
        case .addField(let kind) where hasRoomForField:
            // The label is stored and gives the field its key, so it does not follow the browser's language.
            let label = Language.$current.withValue(.english) { kind.isAutomatic ? kind.label : "" }
            draft.addField([.kind: kind.description, .label: label], after: nil)
        case .duplicate(let row) where hasRoomForField:
            var parts = Dictionary(uniqueKeysWithValues: Part.allCases.map { ($0, self[row, $0]) })
            let title = self[row, .label].nonEmpty ?? self[row, .publishedKey].asLabel
            (parts[.key], parts[.publishedKey], parts[.label]) = (nil, nil, "\(title) (copy)")
            draft.addField(parts, after: row)
        case .move(let row, let step):
            draft.shownType = shownType
            draft.rearrange(around: row) { rows, place in
                if rows.indices.contains(place + step) { rows.swapAt(place, place + step) }
            }
        case .remove(let row) where types != [row]: draft.remove(row)
        default: break
        }
        return draft
    }

    private mutating func addType() {
        let row = newRow()
        types.append(row)
        (shownType, focus) = (row, Form.id(of: Part.name.name(in: row)))
    }

    private mutating func addField(_ parts: [Part: String], after other: Row?) {
        let row = newRow()
        for (part, text) in parts { self[row, part] = text }
        var rows = fields(of: shownType)
        rows.insert(row, at: rows.firstIndex { $0 == other }.map { $0 + 1 } ?? rows.count)
        setFields(rows, of: shownType)
        focus = Form.id(of: Part.label.name(in: row))
    }

    private mutating func remove(_ row: Row) {
        var neighbour: Row?
        rearrange(around: row) { rows, place in
            rows.remove(at: place)
            neighbour = rows.dropFirst(place).first ?? rows.last
        }
        focus = Self.headingID(of: neighbour ?? shownType)
    }

    private mutating func rearrange(around row: Row, _ change: (inout [Row], _ place: Int) -> Void) {
        let isType = types.contains(row)
        var rows = isType ? types : fields(of: shownType)
        guard let place = rows.firstIndex(of: row) else { return }
        change(&rows, place)
        if isType { types = rows } else { setFields(rows, of: shownType) }
    }
}
