import CommandLineSupport
import Formats
import TrigpointKit

extension ImportOptions {
    init(_ invocation: Invocation) throws {
        var values: [String: [String: String]] = [:]
        for (value, status) in try invocation.pairs(.statusValue, as: "VALUE=STATUS") {
            values["status", default: [:]][value] = status
        }
        for (name, choice) in try invocation.pairs(.choice, as: "KEY:VALUE=CHOICE") {
            guard let colon = name.firstIndex(of: ":") else {
                throw invocation.usageError("--choice must be KEY:VALUE=CHOICE")
            }
            values["field.\(name[..<colon])", default: [:]][String(name[colon...].dropFirst())] = choice
        }
        try self.init(
            isDryRun: invocation.isSet(.dryRun), columns: invocation.pairs(.map, as: "HEADING=TARGET"), values: values,
            dateOrder: invocation.value(.dateOrder, mustBe: "dmy or mdy") { ["dmy", "mdy"].contains($0) ? $0 : nil },
            encoding: invocation.value(.encoding, mustBe: "a name that iconv knows, such as windows-1252") {
                TextEncoding($0)?.description
            },
            sheet: invocation[.sheet], crs: invocation[.crs],
            sameIDs: invocation.value(.sameIDs, mustBe: "update or add") { ["update", "add"].contains($0) ? $0 : nil },
            publish: invocation.isSet(.publish) ? true : nil)
    }
}

extension Invocation {
    /// Splits each value of a repeated option at its last `=`.
    fileprivate func pairs(_ option: Option, as form: String) throws -> [String: String] {
        try values(option).reduce(into: [:]) { pairs, pair in
            guard let sign = pair.lastIndex(of: "=") else {
                throw usageError("--\(option.name) must be \(form), not “\(pair)”")
            }
            pairs[String(pair[..<sign])] = String(pair[sign...].dropFirst())
        }
    }
}

extension Option {
    static let tableImportOptions = [
        dryRun, map, statusValue, choice, dateOrder, encoding, sheet, crs, sameIDs, photos, publish,
    ]

    static let photos = Option(
        "photos", value: "DIR", "Where the photos are that rows name. The default is the file's folder.")

    fileprivate static let dryRun = Option(
        "dry-run", "Show the columns and who will see them, the counts and the bad rows, and store nothing.")
    fileprivate static let map = Option(
        "map", value: "HEADING=TARGET",
        "Where a column goes: id, latitude, longitude, position, title, description, created_at, time_of_day, status, "
            + "cleaned_at, photo, votes, field.KEY or ignore.", .repeated)
    fileprivate static let statusValue = Option(
        "status", value: "VALUE=STATUS", "Which of the project's statuses a value in the file becomes.", .repeated)
    fileprivate static let choice = Option(
        "choice", value: "KEY:VALUE=CHOICE",
        "Which of a field's choices a value becomes. An empty CHOICE keeps the value.", .repeated)
    fileprivate static let dateOrder = Option("date-order", value: "dmy|mdy", "How a date such as 03/04/2026 is meant.")
    fileprivate static let encoding = Option(
        "encoding", value: "NAME", "The file's encoding, such as windows-1252.", default: "UTF-8")
    fileprivate static let sheet = Option("sheet", value: "NAME", "A workbook's sheet. The default is the first.")
    fileprivate static let crs = Option(
        "crs", value: "EPSG:CODE", "The coordinate system of the positions. The default is the file's own, or WGS 84.")
    fileprivate static let sameIDs = Option(
        "same-ids", value: "update|add",
        "What a row does whose id has been imported before. By default it updates its report, unless the files are about different things."
    )
    fileprivate static let publish = Option(
        "publish", "Make the text and the photos public at once, where they would wait for a reviewer to release them.")
}
