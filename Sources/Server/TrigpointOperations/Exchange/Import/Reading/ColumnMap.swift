import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Maps each column of an imported file to a target: the one that the user chose, else the one that its heading and its
/// values suggest, else a custom field.
struct ColumnMap: Sendable {
    private(set) var samples: [ColumnSample] = []
    private(set) var headings: [String] = []
    private(set) var targets: [ColumnTarget] = []
    /// The targets that the user chose, by the heading's `ignoringCaseAndSpacing`.
    private let chosen: [String: ColumnTarget]
    private let form: ReportForm
    /// Whether the rows bring their own positions, as features do.
    var hasOwnPositions = false
    /// The coordinate system of the position's columns.
    var positions = PositionParser()
    /// Whether only `usualNames` count, as in the first release.
    private var goesByNamesOnly = false
    /// What the user must settle before the file can be read.
    private var question: Problem?

    init(_ options: ImportOptions, form: ReportForm) throws(Problem) {
        var chosen: [String: ColumnTarget] = [:]
        for (heading, target) in options.columns ?? [:] {
            chosen[heading.asBareCell.ignoringCaseAndSpacing] = try ColumnTarget(target)
        }
        (self.chosen, self.form) = (chosen, form)
    }

    subscript(part: ColumnTarget.Part) -> Int? { targets.firstIndex(of: .part(part)) }

    /// The mapping under which the first release would have imported the file, and so the one that recognises its rows.
    var byNamesOnly: ColumnMap {
        var map = self
        (map.samples, map.headings, map.targets, map.goesByNamesOnly) = ([], [], [], true)
        map.extend(to: samples)
        return map
    }

    /// Whether a row of these cells is evidently the one with the headings.
    func isHeader(_ columns: [ColumnSample]) -> Bool {
        let places = [ColumnTarget.Part.latitude, .longitude, .position].map(ColumnTarget.part)
        return PositionLayout.isNamed(in: columns) || columns.contains { choice(for: $0).map(places.contains) == true }
    }

    /// Maps the columns that are new. In a GeoJSON file, any feature can introduce more.
    mutating func extend(to all: [ColumnSample]) {
        let new = Array(all.dropFirst(samples.count))
        guard !new.isEmpty else { return }
        var guess = ColumnGuess(columns: new, targets: new.map(choice), taken: targets)
        if hasOwnPositions || goesByNamesOnly {
            guess.assignByName([.latitude, .longitude])
        } else {
            guess.findPosition(isProjected: positions.system?.isProjected == true)
        }
        if goesByNamesOnly { guess.findTheRestByName() } else { guess.findTheRest(for: form) }
        question = question ?? guess.question
        let taken = guess.targets.compactMap(\.self)
        for (column, target) in zip(new, guess.targets) {
            targets.append(target ?? freeField(for: column.heading, beside: taken))
            headings.append(column.heading.asLine(maxLength: 200))
            samples.append(column)
        }
    }

    /// Throws if the mapping names a missing column, is ambiguous, or leaves out what looks like a date or a position.
    func validate() throws(Problem) {
        let unknown = Set(chosen.keys).subtracting(headings.map(\.asBareCell.ignoringCaseAndSpacing))
        if let heading = unknown.min() { throw .unclearColumns("The file has no column \(heading.quoted).") }
        for (index, target) in targets.enumerated() where target != .ignored && target != .part(.photo) {
            guard targets.firstIndex(of: target) == index else {
                throw .unclearColumns(
                    "Only one column can go to \(target), but \(headings[index].quoted) is the second.")
            }
        }
        if let question { throw question }
        let unchosen = samples.indices.filter { index in
            guard case .field(let key) = targets[index] else { return false }
            return choice(for: samples[index]) == nil && form[key] == nil
        }
        if !hasOwnPositions { try validatePosition(unchosen: unchosen) }
        if self[.createdAt] == nil, let index = unchosen.first(where: { ColumnGuess.looksLikeDates(samples[$0]) }) {
            throw .unclearColumns(
                "No column has been chosen as the reports’ date, but \(headings[index].quoted) looks like one. "
                    + "Choose the date’s column, or keep this one as a field.")
        }
    }

    private func validatePosition(unchosen: [Int]) throws(Problem) {
        let layout: PositionLayout? =
            if let index = self[.position] {
                .single(index)
            } else if let north = self[.latitude], let east = self[.longitude] { .pair(north: north, east: east) } else
            { nil }
        guard let layout else {
            guard self[.photo] != nil, self[.latitude] == nil, self[.longitude] == nil else { throw .noPositionColumns }
            guard let suspect = PositionLayout.suspect(in: samples, among: unchosen) else { return }
            throw .unclearColumns(
                "\(headings[suspect].quoted) looks like part of a position. Choose the position’s columns, or keep this one as a field."
            )
        }
        if self[.position] != nil, let other = self[.latitude] ?? self[.longitude] {
            throw .unclearColumns(
                "One column holds the whole position, so \(headings[other].quoted) cannot hold a part of it.")
        }
        if positions.system == nil { try layout.requireDegrees(in: samples) }
    }

    private func choice(for column: ColumnSample) -> ColumnTarget? {
        chosen.isEmpty ? nil : chosen[column.heading.asBareCell.ignoringCaseAndSpacing]
    }

    private func freeField(for heading: String, beside taken: [ColumnTarget]) -> ColumnTarget {
        let key = form.field(headed: heading)?.key ?? heading.asFieldKey ?? "column_\(headings.count + 1)"
        let candidates = (1...).lazy.map { ColumnTarget.field($0 == 1 ? key : "\(key.prefix(58))_\($0)") }
        return candidates.first { !targets.contains($0) && !taken.contains($0) } ?? .ignored
    }
}

extension ReportForm {
    /// Returns the field whose key or title a heading spells.
    func field(headed heading: String) -> FormField? {
        fields.first { [$0.key, $0.title].contains { $0.asFieldKey == heading.asFieldKey } }
    }
}
