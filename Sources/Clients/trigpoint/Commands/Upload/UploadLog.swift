import CommandLineSupport
import Synchronization
import TrigpointCommon
import TrigpointKit

/// Prints the progress of an upload, the outcome of each file, and a summary.
final class UploadLog: Sendable {
    enum Outcome: String, Encodable {
        case uploaded, skipped, failed
        case alreadyThere = "already_there"
        /// A transient failure: a later run may succeed.
        case unsent
    }

    private struct Line: Encodable {
        let file: String
        let status: Outcome
        @Nullable var reportID: Report.ID?
        @Nullable var error: String?
    }

    private struct State {
        /// The reports that have no outcome yet. Files with the same bytes share one report.
        var pending: [Report.ID: (paths: [String], doneBytes: Int)] = [:]
        var counts: [Outcome: Int] = [:]
        var (photos, finishedPhotos, bytes, doneBytes) = (0, 0, 0, 0)
        var livePhotos = 0
        var lastFailure: Outbox.Failure?
        var bar = ProgressBar()
    }

    private let printsJSON: Bool
    private let state = Mutex(State())

    init(printsJSON: Bool) { self.printsJSON = printsJSON }

    func showReading(_ count: Int, of total: Int) {
        state.withLock { $0.bar.draw(count, of: total, "reading \(total.counting("file"))") }
    }

    func clearProgress() { state.withLock { $0.bar.clear() } }

    func expect(_ path: String, as id: Report.ID, byteCount: Int) {
        state.withLock { state in
            if state.pending[id] == nil { state.bytes += byteCount }
            state.pending[id, default: ([], 0)].paths.append(path)
            state.photos += 1
        }
    }

    func record(_ outcome: Outcome, _ path: String, reason: String) {
        state.withLock { write(Line(file: path, status: outcome, reportID: nil, error: reason), &$0) }
    }

    func skip(livePhotoAt path: String) {
        record(.skipped, path, reason: "it is the moving part of the Live Photo beside it")
        state.withLock { $0.livePhotos += 1 }
    }

    func update(_ item: Outbox.Item) {
        state.withLock { state in
            guard let before = state.pending[item.id]?.doneBytes else { return }
            let done = item.state == .sent || item.state == .refused ? item.byteCount : item.sentByteCount
            state.pending[item.id]?.doneBytes = done
            state.doneBytes += done - before
            switch item.state {
            case .sent: finishItem(item, as: item.wasAlreadyThere ? .alreadyThere : .uploaded, &state)
            // The id is derived from the photo, so the photo was sent before and its report has been erased since.
            case .refused where item.failure?.code == .reportIDReused: finishItem(item, as: .alreadyThere, &state)
            case .refused: finishItem(item, as: .failed, &state)
            case .waiting: announceRetry(item.failure, &state)
            case .sending: break
            }
            let caption = "\(state.finishedPhotos)/\(state.photos.counting("photo")), \(state.bytes.asMegabytes)"
            state.bar.draw(state.doneBytes, of: state.bytes, caption)
        }
    }

    func giveUp(on item: Outbox.Item) { state.withLock { finishItem(item, as: .unsent, &$0) } }

    /// Prints the summary, and throws unless every photo is on the server.
    func finish() throws {
        let (counts, failure, livePhotos) = state.withLock { ($0.counts, $0.lastFailure, $0.livePhotos) }
        if livePhotos > 0 { Terminal.note("The moving part of \(livePhotos.counting("Live Photo")) was left out.") }
        let others: [(Outcome, String)] = [
            (.alreadyThere, "already there"), (.skipped, "skipped (not a photo)"), (.failed, "failed"),
            (.unsent, "not sent yet"),
        ]
        let parts = others.compactMap { outcome, words in counts[outcome].map { "\($0) \(words)" } }
        let summary = (["\(counts[.uploaded, default: 0].counting("photo")) uploaded"] + parts).joined(separator: ", ")
        if printsJSON { Terminal.note(summary + ".") } else { Terminal.result(summary + ".") }

        if counts[.unsent] != nil {
            let cause = failure.map { " (\($0))" } ?? ""
            throw Failure("nothing more gets through\(cause). Run it again to continue where it stopped.")
        }
        if let failed = counts[.failed] { throw Failure("\(failed.counting("file")) could not be uploaded") }
    }

    private func finishItem(_ item: Outbox.Item, as outcome: Outcome, _ state: inout State) {
        for (index, path) in (state.pending.removeValue(forKey: item.id)?.paths ?? []).enumerated() {
            let line = Line(
                file: path, status: outcome == .uploaded && index > 0 ? .alreadyThere : outcome,
                reportID: item.state == .sent ? item.id : nil,
                error: outcome == .alreadyThere ? nil : item.failure?.description)
            state.finishedPhotos += 1
            write(line, &state)
        }
    }

    private func announceRetry(_ failure: Outbox.Failure?, _ state: inout State) {
        guard let failure, failure != state.lastFailure, failure.code != .signInRequired else { return }
        state.lastFailure = failure
        state.bar.clear()
        Terminal.note("Trying again: \(failure)".printable)
    }

    private func write(_ line: Line, _ state: inout State) {
        state.counts[line.status, default: 0] += 1
        if printsJSON || line.status == .failed { state.bar.clear() }
        if printsJSON { Terminal.result(json: line) }
        if line.status == .failed { Terminal.note("\(line.file): \(line.error ?? "")".printable) }
    }
}
