import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Maps each column of an imported file to a target: the one that the user chose, else the one that its heading usually
/// means, else a custom field.
struct ColumnMap: Sendable {
    private(set) var headings: [String] = []
    private(set) var targets: [ColumnTarget] = []
    /// The targets that the user chose, by the heading's `spellingKey`.
    private let chosen: [String: ColumnTarget]
    private let form: ReportForm

    init(_ options: ImportOptions, form: ReportForm) throws(Problem) {
        var chosen: [String: ColumnTarget] = [:]
        for (heading, target) in options.columns ?? [:] {
            chosen[heading.ignoringCaseAndSpacing] = try ColumnTarget(target)
        }
        (self.chosen, self.form) = (chosen, form)
    }

    subscript(part: ColumnTarget.Part) -> Int? { targets.firstIndex(of: .part(part)) }

    var hasPosition: Bool { self[.latitude] != nil && self[.longitude] != nil }

    /// Maps the headings that are new. In a GeoJSON file, any feature can introduce more.
    mutating func extend(to all: [String]) {
        let new = Array(all.dropFirst(headings.count))
        var found = new.map { chosen[$0.ignoringCaseAndSpacing] }
        func assign(_ part: ColumnTarget.Part, named names: [String]) {
            guard !(targets + found.compactMap(\.self)).contains(.part(part)) else { return }
            let index = names.lazy.compactMap { name in
                new.indices.first { found[$0] == nil && new[$0].headingKey == name }
            }.first
            if let index { found[index] = .part(part) }
        }
        for part in ColumnTarget.Part.allCases { assign(part, named: part.usualNames) }
        if let date = found.firstIndex(of: .part(.createdAt)), new[date].headingKey.hasPrefix("date") {
            assign(.timeOfDay, named: ["time"])
        }
        let taken = found.compactMap(\.self)
        for (heading, target) in zip(new, found) {
            targets.append(target ?? freeField(for: heading, beside: taken))
            headings.append(heading.asLine(maxLength: 200))
        }
    }

    /// Throws if the mapping names a missing column or is ambiguous.
    func validate() throws(Problem) {
        let unknown = Set(chosen.keys).subtracting(headings.map(\.ignoringCaseAndSpacing))
        if let heading = unknown.min() { throw .unreadableFile("The file has no column \(heading.quoted).") }
        for (index, target) in targets.enumerated() where target != .ignored {
            guard let first = targets.firstIndex(of: target), first == index else {
                throw .unreadableFile(
                    "Only one column can go to \(target), but \(headings[index].quoted) is the second.")
            }
        }
        for part in [ColumnTarget.Part.latitude, .longitude] {
            guard let own = self[part].map({ headings[$0] }), chosen[own.ignoringCaseAndSpacing] == nil else {
                continue
            }
            let matches = headings.filter {
                chosen[$0.ignoringCaseAndSpacing] == nil && part.usualNames.dropLast().contains($0.headingKey)
            }
            guard matches.count <= 1 else {
                throw .unreadableFile(
                    "Both \(matches[0].quoted) and \(matches[1].quoted) could be the \(part.rawValue). Choose one."
                )
            }
        }
    }

    private func freeField(for heading: String, beside taken: [ColumnTarget]) -> ColumnTarget {
        let known = form.fields.first { [$0.key, $0.title].contains { $0.asFieldKey == heading.asFieldKey } }
        let key = known?.key ?? heading.asFieldKey ?? "column_\(headings.count + 1)"
        let candidates = (1...).lazy.map { ColumnTarget.field($0 == 1 ? key : "\(key.prefix(58))_\($0)") }
        return candidates.first { !targets.contains($0) && !taken.contains($0) } ?? .ignored
    }
}
