import CommandLineSupport
import TrigpointCommon
import TrigpointKit

/// Prints the progress of an outbox import, the outcome of each entry, and a summary.
struct ImportLog {
    enum Outcome: String, Encodable {
        case imported, damaged, refused, unsent, left
        case alreadyThere = "already_there"
    }

    private struct Line: Encodable {
        @Nullable var reportID: Report.ID?
        var pathID: WalkedPath.ID?
        var taskID: FieldTask.ID?
        var isReview: Bool?
        let status: Outcome
        /// The status of each photo's signature.
        var signatures: [PhotoSignature.Status] = []
        @Nullable var error: String?
    }

    private let printsJSON: Bool
    private var counts: [Outcome: [OutboxFile.Kind: Int]] = [:]
    private var signatures: [PhotoSignature.Status: Int] = [:]
    private var expected: [OutboxFile.Kind: Int] = [:]
    private var missing: [OutboxFile.Kind: Int] = [:]
    private var otherProjects: [String: [OutboxFile.Kind: Int]] = [:]
    private var notes: Set<String> = []
    private var bar = ProgressBar()

    init(printsJSON: Bool) { self.printsJSON = printsJSON }

    mutating func expect(_ contents: OutboxFile.Contents, from source: String?) {
        (otherProjects, missing) = (contents.counts, contents.missing)
        expected = source.flatMap { otherProjects.removeValue(forKey: $0) } ?? [:]
    }

    var hasUnsent: Bool { counts[.unsent] != nil }

    mutating func clearProgress() { bar.clear() }

    mutating func noteOnce(_ note: String) {
        guard notes.insert(note).inserted else { return }
        bar.clear()
        Terminal.note(note.printable)
    }

    mutating func record(_ report: Report, wasAlreadyThere: Bool) {
        let statuses = report.photos.map { $0.signature?.status ?? .unsigned }
        for status in statuses { signatures[status, default: 0] += 1 }
        record(wasAlreadyThere ? .alreadyThere : .imported, of: .report(report.id), signatures: statuses)
    }

    mutating func record(_ damage: OutboxFile.Damage, at offset: Int) {
        record(.damaged, of: damage.entry?.subject, error: "at byte \(offset), \(damage.reason)")
    }

    mutating func record(_ refusal: Problem, of file: String, in id: Report.ID) {
        record(.refused, of: .report(id), error: "its photos have arrived, but not \(file). \(refusal)")
    }

    mutating func record(unsent item: Outbox.Item) {
        var error = item.failure?.description
        if item.failure?.code == .invalidField, error?.hasPrefix("fields.") == true {
            error? += " Give it with --field."
        }
        record(item.state == .refused ? .refused : .unsent, of: .report(item.id), error: error)
    }

    /// Prints the summary, and throws unless everything that was meant to go is on the server.
    func finish() throws {
        for sentence in summary { if printsJSON { Terminal.note(sentence) } else { Terminal.result(sentence) } }
        if hasUnsent {
            throw Failure("nothing more gets through. Run it again to continue where it stopped.")
        }
        if !missing.isEmpty {
            throw Failure(
                "the file is cut short or damaged: it lacks \(missing.inWords) that it should hold")
        }
        let failed = (counts[.damaged] ?? [:]).merging(counts[.refused] ?? [:], uniquingKeysWith: +)
        if !failed.isEmpty { throw Failure("\(failed.inWords) could not be imported") }
    }

    private var summary: [String] {
        let others: [(Outcome, String)] = [
            (.alreadyThere, "already there"), (.damaged, "damaged"), (.refused, "refused"), (.left, "left"),
        ]
        let outcomes =
            ["\(counts[.imported, default: [:]].inWords) imported"]
            + others.compactMap { outcome, words in counts[outcome].map { "\($0.total) \(words)" } }
        var sentences = [outcomes.joined(separator: ", ") + "."]
        if !signatures.isEmpty {
            let statuses = signatures.map { (name: $0.description, count: $1) }.sorted { $0.name > $1.name }
            sentences.append("Signatures: \(statuses.map { "\($0.count) \($0.name)" }.joined(separator: ", ")).")
        }
        for (slug, count) in otherProjects.sorted(by: { $0.key < $1.key }) {
            sentences.append("Left \(count.inWords) of the project \(slug); choose it with --from.")
        }
        return sentences.map(\.printable)
    }

    /// Records an entry's outcome. `subject` is nil for a line that cannot be read.
    mutating func record(
        _ outcome: Outcome, of subject: OutboxFile.Subject?, signatures: [PhotoSignature.Status] = [],
        error: String? = nil
    ) {
        var (line, name) = (Line(reportID: nil, status: outcome, signatures: signatures, error: error), "A report")
        switch subject {
        case .report(let id): (line.reportID, name) = (id, "Report \(id)")
        case .path(let id): (line.pathID, name) = (id, "Path \(id)")
        case .answer(let task): (line.taskID, name) = (task, "The answer to task \(task)")
        case .review(let id): (line.reportID, line.isReview, name) = (id, true, "The review of report \(id)")
        case nil: break
        }
        counts[outcome, default: [:]][subject?.kind ?? .report, default: 0] += 1
        if printsJSON || error != nil { bar.clear() }
        if printsJSON { Terminal.result(json: line) }
        if let error { Terminal.note("\(name): \(error)".printable) }
        let done = min(counts.values.map(\.total).reduce(0, +), expected.total)
        bar.draw(done, of: expected.total, "\(done)/\(expected.total)")
    }
}

extension [OutboxFile.Kind: Int] {
    fileprivate var total: Int { values.reduce(0, +) }

    /// The counts as a phrase, such as `2 reports and 1 path`.
    fileprivate var inWords: String {
        let phrases = OutboxFile.Kind.allCases.compactMap { self[$0]?.counting($0.rawValue) }
        guard let last = phrases.last else { return "0 reports" }
        return phrases.count == 1 ? last : "\(phrases.dropLast().joined(separator: ", ")) and \(last)"
    }
}
