import TrigpointAPI
import TrigpointCommon

/// Applies an edit to a value, and collects the old and new values of the changed properties for the history.
struct Changes<Value> {
    private(set) var result: Value
    private(set) var values: [ChangedValue] = []

    init(to original: Value) { result = original }

    /// The top-level names of the properties that changed, without duplicates.
    var names: [String] {
        values.map(\.key).reduce(into: []) { names, key in if !names.contains(key) { names.append(key) } }
    }

    /// Applies a change to one property.
    ///
    /// - Parameter change: Its type must be exactly that of the property, so that an omitted key can never clear it.
    mutating func set<Part: HistoryValue>(
        _ part: WritableKeyPath<Value, Part>, _ change: Change<Part>, as name: String
    ) {
        guard case .set(let new) = change, result[keyPath: part] != new else { return }
        record(name, from: result[keyPath: part], to: new)
        result[keyPath: part] = new
    }

    /// Replaces a dictionary, and records each changed entry separately.
    mutating func set<Entry: HistoryValue>(
        entriesOf part: WritableKeyPath<Value, [String: Entry]>, to new: [String: Entry], as name: String
    ) {
        let old = result[keyPath: part]
        for key in Set(old.keys).union(new.keys).sorted() { record("\(name).\(key)", from: old[key], to: new[key]) }
        result[keyPath: part] = new
    }

    /// Records a change without applying it, for a value that the caller stores itself.
    mutating func record<Part: HistoryValue>(_ name: String, from old: Part, to new: Part) {
        if old != new { values.append(ChangedValue(name: name, old: old.inHistory, new: new.inHistory)) }
    }
}

extension ChangedValue {
    /// The part of the name before the first dot.
    package var key: String { String(name.unicodeScalars.prefix { $0 != "." }) }
    /// The part of the name after the first dot, if any.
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

extension HistoryValue where Self: Encodable {
    /// For a group of settings, which the history holds as JSON.
    var asJSONText: FieldValue? { (try? jsonBytes()).map { .text(String(decoding: $0, as: UTF8.self)) } }
}

extension SiteSettings: HistoryValue {
    var inHistory: FieldValue? { asJSONText }
}

extension TargetTimes: HistoryValue {
    var inHistory: FieldValue? { asJSONText }
}

extension Retention: HistoryValue {
    var inHistory: FieldValue? { asJSONText }
}

extension PlaceSummary: HistoryValue {
    var inHistory: FieldValue? { .text(name) }
}
