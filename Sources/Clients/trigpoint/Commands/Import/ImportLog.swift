import CommandLineSupport
import TrigpointCommon
import TrigpointKit

/// Prints the progress of an outbox import, the outcome of each report, and a summary.
struct ImportLog {
    private enum Outcome: String, Encodable {
        case imported, damaged, refused, unsent
        case alreadyThere = "already_there"
    }

    private struct Line: Encodable {
        @Nullable var reportID: Report.ID?
        let status: Outcome
        /// The status of each photo's signature.
        var signatures: [PhotoSignature.Status] = []
        @Nullable var error: String?
    }

    private let printsJSON: Bool
    private var counts: [Outcome: Int] = [:]
    private var signatures: [PhotoSignature.Status: Int] = [:]
    private var (expected, missing) = (0, 0)
    private var otherProjects: [String: Int] = [:]
    private var bar = ProgressBar()

    init(printsJSON: Bool) { self.printsJSON = printsJSON }

    mutating func expect(_ contents: OutboxFile.Contents, from source: String?) {
        (otherProjects, missing) = (contents.reportCounts, contents.missing)
        expected = source.flatMap { otherProjects.removeValue(forKey: $0) } ?? 0
    }

    mutating func clearProgress() { bar.clear() }

    mutating func record(_ report: Report, wasAlreadyThere: Bool) {
        let statuses = report.photos.map { $0.signature?.status ?? .unsigned }
        for status in statuses { signatures[status, default: 0] += 1 }
        write(Line(reportID: report.id, status: wasAlreadyThere ? .alreadyThere : .imported, signatures: statuses))
    }

    mutating func record(_ damage: OutboxFile.Damage, at offset: Int) {
        write(Line(reportID: damage.report?.id, status: .damaged, error: "at byte \(offset), \(damage.reason)"))
    }

    mutating func record(_ refusal: Problem, ofVoiceNoteIn id: Report.ID) {
        write(
            Line(reportID: id, status: .refused, error: "its photos have arrived, but not its voice note. \(refusal)"))
    }

    mutating func record(unsent item: Outbox.Item) {
        var error = item.failure?.description
        if item.failure?.code == .invalidField, error?.hasPrefix("fields.") == true {
            error? += " Give it with --field."
        }
        write(Line(reportID: item.id, status: item.state == .refused ? .refused : .unsent, error: error))
    }

    /// Prints the summary, and throws unless every report that was meant to go is on the server.
    func finish() throws {
        for sentence in summary { if printsJSON { Terminal.note(sentence) } else { Terminal.result(sentence) } }
        if counts[.unsent] != nil {
            throw Failure("nothing more gets through. Run it again to continue where it stopped.")
        }
        if missing > 0 {
            throw Failure(
                "the file is cut short or damaged: it lacks \(missing.counting("report")) that it should hold")
        }
        let failed = counts[.damaged, default: 0] + counts[.refused, default: 0]
        if failed > 0 { throw Failure("\(failed.counting("report")) could not be imported") }
    }

    private var summary: [String] {
        let others: [(Outcome, String)] = [
            (.alreadyThere, "already there"), (.damaged, "damaged"), (.refused, "refused"),
        ]
        let outcomes =
            ["\(counts[.imported, default: 0].counting("report")) imported"]
            + others.compactMap { outcome, words in counts[outcome].map { "\($0) \(words)" } }
        var sentences = [outcomes.joined(separator: ", ") + "."]
        if !signatures.isEmpty {
            let statuses = signatures.map { (name: $0.description, count: $1) }.sorted { $0.name > $1.name }
            sentences.append("Signatures: \(statuses.map { "\($0.count) \($0.name)" }.joined(separator: ", ")).")
        }
        for (slug, count) in otherProjects.sorted(by: { $0.key < $1.key }) {
            sentences.append("Left \(count.counting("report")) of the project \(slug); choose it with --from.")
        }
        return sentences.map(\.printable)
    }

    private mutating func write(_ line: Line) {
        counts[line.status, default: 0] += 1
        if printsJSON || line.error != nil { bar.clear() }
        if printsJSON { Terminal.result(json: line) }
        if let error = line.error {
            Terminal.note("\(line.reportID.map { "Report \($0)" } ?? "A report"): \(error)".printable)
        }
        let done = min(counts.values.reduce(0, +), expected)
        bar.draw(done, of: expected, "\(done)/\(expected.counting("report"))")
    }
}
