import TrigpointKit

extension OutboxFile {
    /// The JSON line that begins an entry. It describes one report, path, answer or review.
    struct Line: Decodable {
        struct Part: Decodable {
            let name: String
            let sha256: String
            let byteCount: Int
            /// Only a video that follows its report has its own.
            let capture: SignedCapture?

            private enum CodingKeys: String, CodingKey {
                case name, sha256, capture
                case byteCount = "byte_count"
            }
        }

        struct Path: Decodable {
            let id: WalkedPath.ID
            /// The path as it would have been sent. It can be longer than a line may be.
            let file: Part
        }

        let project: String
        let draft: ReportDraft?
        let photos: [Part]?
        let voiceNote: Part?
        let videos: [Part]?
        let documents: [Part]?
        let path: Path?
        let answer: Answer?
        let review: SavedReview?
        let follows: EarlierPhoto?
        let permit: String?

        private enum CodingKeys: String, CodingKey {
            case project, draft, photos, videos, documents, path, answer, review, follows, permit
            case voiceNote = "voice_note"
        }

        /// What the line describes, or nil if that is nothing whole.
        var subject: Subject? {
            if let id = draft?.id, !parts.isEmpty { return .report(id) }
            if let review, review.draft.id != nil { return .review(of: review.report) }
            return path.map { .path($0.id) }
                ?? answer.flatMap { $0.step.step == "provide" ? .answer(to: $0.task) : nil }
        }

        /// The parts whose bytes follow the line, in order.
        var parts: [Part] {
            [photos, voiceNote.map { [$0] }, videos, documents, path.map { [$0.file] }].flatMap { $0 ?? [] }
        }
    }

    enum Subject: Sendable {
        case report(Report.ID)
        case path(WalkedPath.ID)
        case answer(to: FieldTask.ID)
        case review(of: Report.ID)

        var kind: Kind {
            switch self {
            case .report: .report
            case .path: .path
            case .answer: .answer
            case .review: .review
            }
        }
    }

    enum Kind: String, CaseIterable, Sendable {
        case report, path, answer, review
    }

    /// The "before" photo of a pair, while the server has not given it an id.
    struct EarlierPhoto: Decodable, Sendable {
        let report: Report.ID
        /// Its place among the report's photos, from 0.
        let photo: Int
    }

    /// A reviewer's decision or note.
    struct SavedReview: Decodable, Sendable {
        let report: Report.ID
        let heading: String
        let draft: ReviewDraft
    }

    struct Answer: Decodable, Sendable {
        let task: FieldTask.ID
        let taskName: String
        let step: TaskStepDraft
        /// Whether its author had not tapped Send yet.
        let isDraft: Bool

        private enum CodingKeys: String, CodingKey {
            case task, step
            case taskName = "task_name"
            case isDraft = "is_draft"
        }
    }
}
