import TrigpointAPI
import TrigpointCommon

/// Applies an edit to a value, and keeps for the history the old and new values of the parts that really changed.
struct Changes<Value> {
    private(set) var result: Value
    private(set) var values: [ChangedValue] = []

    init(to original: Value) { result = original }

    /// The keys of the edit that changed something, each once.
    var names: [String] {
        values.map(\.key).reduce(into: []) { names, key in if !names.contains(key) { names.append(key) } }
    }

    /// - Parameter change: Its type must be exactly that of the part, so leaving a key out can never clear it.
    mutating func set<Part: HistoryValue>(
        _ part: WritableKeyPath<Value, Part>, _ change: Change<Part>, as name: String
    ) {
        guard case .set(let new) = change, result[keyPath: part] != new else { return }
        note(name, from: result[keyPath: part], to: new)
        result[keyPath: part] = new
    }

    /// For a part with entries of its own, each of which the history lists separately.
    mutating func set<Entry: HistoryValue>(
        entriesOf part: WritableKeyPath<Value, [String: Entry]>, to new: [String: Entry], as name: String
    ) {
        let old = result[keyPath: part]
        for key in Set(old.keys).union(new.keys).sorted() { note("\(name).\(key)", from: old[key], to: new[key]) }
        result[keyPath: part] = new
    }

    /// For a change that the caller stores itself.
    mutating func note<Part: HistoryValue>(_ name: String, from old: Part, to new: Part) {
        if old != new { values.append(ChangedValue(name: name, old: old.inHistory, new: new.inHistory)) }
    }
}

extension ChangedValue {
    /// The name up to its dot.
    package var key: String { String(name.unicodeScalars.prefix { $0 != "." }) }
    /// The name after its dot.
    package var entry: String? { String(name.unicodeScalars.drop { $0 != "." }.dropFirst()).nonEmpty }
}

/// A value that the history can hold.
protocol HistoryValue: Equatable {
    var inHistory: FieldValue? { get }
}

extension HistoryValue where Self: CustomStringConvertible {
    var inHistory: FieldValue? { .text(description) }
}

extension String: HistoryValue {}
extension Keyword: HistoryValue {}
extension CalendarDate: HistoryValue {}

extension FieldValue: HistoryValue {
    var inHistory: FieldValue? { self }
}

extension Bool: HistoryValue {
    var inHistory: FieldValue? { .flag(self) }
}

extension Int: HistoryValue {
    var inHistory: FieldValue? { .number(Double(self)) }
}

extension Double: HistoryValue {
    var inHistory: FieldValue? { .number(self) }
}

extension Coordinate: HistoryValue {
    var inHistory: FieldValue? { FieldValue(self) }
}

extension Optional: HistoryValue where Wrapped: HistoryValue {
    var inHistory: FieldValue? { self?.inHistory }
}

extension PlaceSummary: HistoryValue {
    var inHistory: FieldValue? { .text(name) }
}
