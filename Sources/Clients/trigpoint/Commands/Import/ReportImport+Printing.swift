import CommandLineSupport
import TrigpointCommon
import TrigpointKit

extension ReportImport {
    /// Prints what the import did or, for a dry run, what it would do.
    func print(inProject slug: String) {
        let isDryRun = options.isDryRun == true
        if isDryRun, !columns.isEmpty {
            Terminal.result(
                table: [["COLUMN", "GOES TO", "VISIBILITY", "EXAMPLE"]]
                    + columns.map { [$0.heading, $0.target, $0.visibility?.description ?? "", $0.example] })
        } else if failure == nil {
            let renamed = columns.filter { !$0.target.hasPrefix("field.") && $0.target != $0.heading.lowercased() }
            for column in renamed { Terminal.note("\(column.heading.quoted) goes to \(column.target).".printable) }
        }
        for value in values where failure == nil && (isDryRun || value.becomes != nil) {
            let result = value.becomes.map { "becomes \($0)" } ?? "has no counterpart"
            Terminal.note(
                "In \(value.target), \(value.value.quoted) \(result): \(value.count.counting("row")).".printable)
        }
        for change in changes where isDryRun {
            Terminal.note("Would change \(change.prefix(1).lowercased())\(change.dropFirst())".printable)
        }
        for warning in warnings { Terminal.note("warning: \(warning)".printable) }
        for row in badRows { Terminal.note(row.printable) }
        if badRowCount > badRows.count {
            Terminal.note("And \((badRowCount - badRows.count).counting("more bad row")).")
        }
        guard failure == nil || added + changed > 0 else { return }
        let counts = [
            "\(isDryRun ? "Would add" : "Added") \(added.counting("report"))",
            changed > 0 ? "\(isDryRun ? "would change" : "changed") \(changed)" : nil,
            known > 0 ? "\(known) had been imported before" : nil,
        ]
        Terminal.result(counts.compactMap(\.self).joined(separator: "; ") + ".")
        if let run { Terminal.note("To undo it: trigpoint undo-import \(run) --project \(slug)") }
    }

    /// The option that would settle the failure, as a sentence to follow it.
    var advice: String {
        switch needs {
        case nil: ""
        case "columns": " Use --map HEADING=TARGET; --help lists the targets."
        case let option?: " Use --\(option.replacing("_", with: "-"))."
        }
    }
}
