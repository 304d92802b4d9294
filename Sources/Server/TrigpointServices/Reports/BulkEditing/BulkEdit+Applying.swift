import TrigpointAPI
import TrigpointCommon

extension BulkEdit {
    private var listKeys: Set<String> { Set((add ?? [:]).keys).union((remove ?? [:]).keys) }
    private var keys: [String] { ((set ?? [:]).keys + (clear ?? []) + listKeys).sorted() }

    /// Runs the checks that do not depend on the reports.
    func validate() throws(Problem) {
        guard ReportSelection(reports.map(\.id))?.ids.count == reports.count else {
            throw .invalid("reports", "must be 1 to \(ReportSelection.maxCount) different reports")
        }
        let keys = keys
        guard (1...ReportContent.maxFields).contains(keys.count) else {
            throw .invalid("fields", "to change must be 1 to \(ReportContent.maxFields)")
        }
        for key in keys { _ = try key.validFieldKey("fields") }
        for (key, next) in zip(keys, keys.dropFirst()) where key == next {
            throw .invalid("fields.\(key)", "cannot be both changed and cleared or replaced")
        }
        for key in listKeys where max(add?[key]?.count ?? 0, remove?[key]?.count ?? 0) > FormField.maxChosen {
            throw .invalid("fields.\(key)", "takes at most \(FormField.maxChosen) keywords at once")
        }
    }

    /// Returns a report's values with this edit applied. They have not been validated against the form yet.
    ///
    /// - Parameter others: The project's forms. A field that only other forms have is not added to this report.
    func applied(
        to values: [String: FieldValue], of form: ReportForm, among others: [ReportForm]
    ) throws(Problem) -> [String: FieldValue] {
        let isOnOtherFormsOnly = { [values] (key: String) in
            form[key] == nil && values[key] == nil && !others.contains { $0.key == form.key && $0[key] != nil }
                && others.contains { $0[key] != nil }
        }
        for key in keys where form[key]?.kind.isAutomatic == true {
            throw .invalid("fields.\(key)", "is filled in automatically")
        }
        var values = values.merging((set ?? [:]).filter { !isOnOtherFormsOnly($0.key) }) { $1 }
        for key in clear ?? [] { values[key] = nil }
        for key in listKeys.sorted() where !isOnOtherFormsOnly(key) {
            guard form[key]?.kind ?? .choices == .choices else {
                throw .invalid("fields.\(key)", "holds one value, not a list of keywords")
            }
            let (old, removed) = (values[key]?.entries ?? [], Set((remove?[key] ?? []).map(\.searchKey)))
            var new = old.filter { !removed.contains($0.searchKey) }
            var seen = Set(new.map(\.searchKey))
            new += (add?[key] ?? []).filter { !$0.searchKey.isEmpty && seen.insert($0.searchKey).inserted }
            if new != old { values[key] = .list(new) }
        }
        return values
    }
}

extension FieldValue {
    /// The entries of a list, or the value itself as the only entry.
    package var entries: [String] { if case .list(let list) = self { list } else { [description] } }
}
