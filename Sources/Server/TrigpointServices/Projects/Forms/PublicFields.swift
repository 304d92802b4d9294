import Database
import TrigpointAPI

/// The fields whose values everyone who sees a report may read. Only reviewers, owners and the author see any other.
///
/// It is worked out from the present forms and the rounding, and stored with the project. Its JSON is frozen.
package struct PublicFields: Codable, Sendable {
    /// The field that holds the street address of an Open311 request. It is never public where positions are rounded.
    package static let open311Address = "open311_address"

    /// Every request reads these lists, and a long list of choices, such as one of addresses, is no kind of thing.
    private static let (maxKinds, maxChoices) = (10, 100)

    let keys: Set<String>
    /// The listed choices by field, which strangers get even before a report is released.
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

    /// Without what someone has typed in place of a listed choice.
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

    /// Differs whenever the lists do.
    var parts: [String] { keys.sorted().flatMap { ["field \($0)"] + (kinds[$0]?.sorted() ?? []) } }
}

extension ProjectAccess {
    /// True also for a key that no form has.
    package func isPrivate(field key: String) -> Bool { !publicFields.keys.contains(key) }
}

extension FormQueries {
    /// To be called when a project's forms or its rounding have changed.
    ///
    /// - Parameter formerKeys: Those of earlier forms, if the project's lists may lack some.
    func listPublicFields(of forms: [ReportForm], formerKeys: Set<String> = [], in access: ProjectAccess) throws {
        let fields = forms.flatMap(\.fields)
        let hidden = try keysThatUndoRounding(among: fields, in: access).union(fields.filter(\.isPrivate).map(\.key))
        let shown = PublicFields(fields.filter { !hidden.contains($0.key) })
        let others = formerKeys.union(access.privateFormFields).union(access.publicFields.keys)
            .union(fields.map(\.key)).subtracting(shown.keys)
        try db.run(
            """
            UPDATE projects SET public_fields = \(json: shown), private_fields = \(json: others.sorted())
            WHERE key = \(access.key)
            """)
    }

    /// Older reports keep a position under a key that the present form may use for something else.
    private func keysThatUndoRounding(among fields: [FormField], in access: ProjectAccess) throws -> Set<String> {
        guard access.project.community.roundingM != nil else { return [] }
        var fields = fields
        let mentionsPosition = SQL.column("forms", contains: "\"\(FormField.Kind.position)\"")
        for version in try versions(where: mentionsPosition, in: access) {
            fields += try find(in: access, version: version)?.forms.flatMap(\.fields) ?? []
        }
        return Set(fields.filter { $0.kind == .position }.map(\.key) + [PublicFields.open311Address])
    }
}
