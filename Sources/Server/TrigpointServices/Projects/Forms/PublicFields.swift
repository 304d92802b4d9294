import Database
import TrigpointAPI

/// The fields that anyone who sees a report may read. Other fields are only for reviewers, owners and the author.
///
/// It is derived from the current forms and the position rounding, and stored with the project. Its JSON must not
/// change.
package struct PublicFields: Codable, Sendable {
    /// The field that holds the street address of an Open311 request. It is never public where positions are rounded.
    package static let open311Address = "open311_address"

    /// Limits on `kinds`. Every request reads it, and a long list of choices, such as addresses, is not a category.
    private static let (maxKinds, maxChoices) = (10, 100)

    let keys: Set<String>
    /// The choices of each field that categorizes reports. The public sees these even in an unreleased report.
    package let kinds: [String: Set<String>]

    fileprivate init(_ fields: [FormField]) {
        var (choices, order) = ([String: Set<String>](), [String]())
        for field in fields where field.kind.hasChoices {
            if choices[field.key] == nil { order.append(field.key) }
            choices[field.key, default: []].formUnion(field.choices)
        }
        let chosen = order.filter { (1...Self.maxChoices).contains(choices[$0]?.count ?? 0) }.prefix(Self.maxKinds)
        keys = Set(fields.map(\.key))
        kinds = choices.filter { chosen.contains($0.key) }
    }

    package func publicValues(among values: [String: FieldValue]) -> [String: FieldValue] {
        values.filter { keys.contains($0.key) }
    }

    /// Returns the values of the fields in `kinds`, without anything that was typed instead of a listed choice.
    func listedChoices(among values: [String: FieldValue]) -> [String: FieldValue] {
        var listed: [String: FieldValue] = [:]
        for (key, choices) in kinds {
            switch values[key] {
            case .text(let text)? where choices.contains(text): listed[key] = .text(text)
            case .list(let list)? where list.contains(where: choices.contains):
                listed[key] = .list(list.filter(choices.contains))
            default: break
            }
        }
        return listed
    }

    /// The keys and choices in a stable order, for detecting a change to them.
    var fingerprintParts: [String] { keys.sorted().flatMap { ["field \($0)"] + (kinds[$0]?.sorted() ?? []) } }
}

extension ProjectAccess {
    /// Whether a field is hidden from the public. A key that is in no form counts as private.
    package func isPrivate(field key: String) -> Bool { !publicFields.keys.contains(key) }
}

extension FormQueries {
    /// Recomputes the project's public and private fields. Call it when the forms or the position rounding change.
    ///
    /// - Parameter formerKeys: The field keys of earlier versions, if the project's stored lists may lack some.
    func updatePublicFields(of forms: [ReportForm], formerKeys: Set<String> = [], in access: ProjectAccess) throws {
        let fields = forms.flatMap(\.fields)
        let hidden = try keysRevealingPosition(among: fields, in: access).union(fields.filter(\.isPrivate).map(\.key))
        let shown = PublicFields(fields.filter { !hidden.contains($0.key) })
        let others = formerKeys.union(access.privateFormFields).union(access.publicFields.keys)
            .union(fields.map(\.key)).subtracting(shown.keys)
        try db.run(
            """
            UPDATE projects SET public_fields = \(json: shown), private_fields = \(json: others.sorted())
            WHERE key = \(access.key)
            """)
    }

    /// Returns the keys of fields that would reveal an exact position in a project that rounds positions. Earlier
    /// versions count too, because old reports may hold a position under a key that has since been reused.
    private func keysRevealingPosition(among fields: [FormField], in access: ProjectAccess) throws -> Set<String> {
        guard access.project.community.roundingM != nil else { return [] }
        var fields = fields
        let mentionsPosition = SQL.column("forms", contains: "\"\(FormField.Kind.position)\"")
        for version in try versions(where: mentionsPosition, in: access) {
            fields += try find(in: access, version: version)?.forms.flatMap(\.fields) ?? []
        }
        return Set(fields.filter { $0.kind == .position }.map(\.key) + [PublicFields.open311Address])
    }
}
