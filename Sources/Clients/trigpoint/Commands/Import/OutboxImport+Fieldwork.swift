import SystemSupport
import TrigpointKit

extension OutboxImport {
    /// More than a path with the most points allowed takes.
    private static let maxPathBytes = 32_000_000

    func send(path id: WalkedPath.ID, in part: OutboxFile.Part, log: inout ImportLog) async throws {
        let bytes = try await onDiskThread { [file] in try file.data(of: part, upTo: Self.maxPathBytes) }
        guard let draft = OutboxFile.decode(PathDraft.self, from: Array(bytes)) else {
            return log.record(.damaged, of: .path(id), error: "its points cannot be read")
        }
        let (project, path) = (Argument(.project, target.destination.project), Argument(.path, id))
        var author: Person?
        let (outcome, error) = await attempt {
            do {
                _ = try await client.call(API.path, project, path)
                return .alreadyThere
            } catch let problem as Problem where problem.code == .notFound {
                author = try await client.call(API.putPath, project, path, body: draft).author
                return .imported
            }
        }
        noteAuthor(author, log: &log)
        log.record(outcome, of: .path(id), error: error)
    }

    /// Answers a task. If that cannot be done, it prints the answer, which is in no other entry.
    func send(_ answer: OutboxFile.Answer, log: inout ImportLog) async throws {
        let subject = OutboxFile.Subject.answer(to: answer.task)
        guard !answer.isDraft else {
            return log.record(.left, of: subject, error: "its author had not sent it yet. \(answer.summary)")
        }
        let (project, task) = (Argument(.project, target.destination.project), Argument(.task, answer.task))
        let (outcome, error) = await attempt {
            let steps = try await client.call(API.taskSteps, project, task).items
            if steps.contains(where: { $0.id == answer.step.id }) { return .alreadyThere }
            do {
                _ = try await client.call(API.takeTaskStep, project, task, body: answer.step)
                return .imported
            } catch let problem as Problem where problem.status == 403 && file.header.user.id != target.user.id {
                return .left
            }
        }
        let reason = outcome == .left ? "you cannot answer the task for \(file.header.user.name)." : error
        log.record(outcome, of: subject, error: reason.map { "\($0) \(answer.summary)" })
    }

    /// Sends a review, if it is the importer's own: nobody decides under another's name. Otherwise it prints it.
    func send(_ review: OutboxFile.SavedReview, log: inout ImportLog) async {
        let subject = OutboxFile.Subject.review(of: review.report)
        guard file.header.user.id == target.user.id else {
            return log.record(.left, of: subject, error: "only \(file.header.user.name) can send it. \(review.summary)")
        }
        let (project, report) = (Argument(.project, target.destination.project), Argument(.report, review.report))
        let (outcome, error) = await attempt {
            let reviews = try await client.call(API.reviews, project, report).items
            if reviews.contains(where: { $0.id == review.draft.id }) { return .alreadyThere }
            _ = try await client.call(API.reviewReport, project, report, body: review.draft)
            return .imported
        }
        log.record(outcome, of: subject, error: error.map { "\($0) \(review.summary)" })
    }

    private func attempt(
        _ work: () async throws -> ImportLog.Outcome
    ) async -> (outcome: ImportLog.Outcome, error: String?) {
        do {
            return (try await options.retrying(work), nil)
        } catch let refusal as Problem where refusal.status < 500 {
            return (.refused, "\(refusal)")
        } catch {
            return (.unsent, "\(error)")
        }
    }
}

extension OutboxFile.SavedReview {
    fileprivate var summary: String {
        let text = draft.text.flatMap { $0.isEmpty ? nil : ", with the text “\($0)”" }
        return "For “\(heading)” it says \(draft.action)\(text ?? "")."
    }
}

extension OutboxFile.Answer {
    fileprivate var summary: String {
        let work = (step.reports ?? []).map { "report \($0)" } + (step.paths ?? []).map { "path \($0)" }
        let note = step.text.flatMap { $0.isEmpty ? nil : "the note “\($0)”" }
        return "For “\(taskName)” it has \(((note.map { [$0] } ?? []) + work).joined(separator: ", "))."
    }
}
