import TrigpointAPI
import TrigpointCommon

/// The part of a report that people write, and may later correct.
package struct ReportContent: Sendable, Equatable {
    package static let maxFields = 100

    var title = ""
    var description = ""
    var fields: [String: FieldValue] = [:]
    package var position: Coordinate?
    package var positionSource: Source?
    var place: Place.ID?
    var licence: Licence?
}

extension ReportContent {
    /// Validates a draft against the rules that apply in every project.
    init(_ draft: ReportDraft) throws {
        title = try draft.title?.validLine("title", maxLength: TextLimit.title) ?? ""
        description = try draft.description?.validText("description", maxLength: TextLimit.text) ?? ""
        fields = try Self.valid(draft.fields ?? [:])
        position = try Coordinate(givenLatitude: draft.latitude, longitude: draft.longitude)
        positionSource = position == nil ? nil : draft.positionSource ?? .manual
        (place, licence) = (draft.place, try draft.licence?.validated())
        guard [nil, .device, .receiver, .track, .exif, .manual].contains(positionSource) else {
            throw Problem.invalid("position_source", "must be device, receiver, track, exif or manual")
        }
    }

    func requireTitle(under settings: ProjectSettings) throws(Problem) {
        if settings.isMissing(title: title) { throw .invalid("title", .required) }
    }

    /// Returns the validated values, without the empty ones.
    private static func valid(_ fields: [String: FieldValue]) throws -> [String: FieldValue] {
        guard fields.count <= maxFields else {
            throw Problem.invalid("fields", "must have at most \(maxFields) entries")
        }
        var valid: [String: FieldValue] = [:]
        for (name, value) in fields.sorted(by: { $0.key < $1.key }) {
            let key = try name.validFieldKey("fields")
            let tidy = { (text: String) in try text.validText("fields.\(key)", maxLength: TextLimit.text) }
            switch value {
            case .text(let text): valid[key] = .text(try tidy(text))
            case .list(let texts): valid[key] = .list(try texts.map(tidy))
            case .number, .flag: valid[key] = value
            }
        }
        return valid.filter { !$0.value.description.isEmpty }
    }
}

extension String {
    package func validFieldKey(_ field: String) throws(Problem) -> String {
        // Persian and the scripts of India spell some words with joiners.
        let others = "_- \u{200C}\u{200D}"
        guard (1...64).contains(unicodeScalars.count),
            unicodeScalars.allSatisfy({ $0.isPartOfWord || $0.isOne(of: others) })
        else { throw .invalid(field, "has the name \(quoted), but names are 1 to 64 letters, digits, spaces, _ and -") }
        return self
    }
}
