import Database
import Imaging
import Recognition
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Takes photos through the models, one at a time, and stores what is found.
package struct RecognitionRunner: Sendable {
    private static let pause = Duration.milliseconds(500)
    /// How long models are left alone after they have failed.
    private static let pauseAfterFault = Duration.seconds(10)
    /// One turn in this many ignores urgency, so that one project's backlog cannot hold up all the others.
    private static let fairTurn = 4
    private static let maxWritingLength = 4000

    let store: Store
    let renderer: Renderer
    let workers: ImagingWorkers
    let models: Models
    let descriptions: Descriptions
    let log: Log

    /// Returns when its task is cancelled.
    package func run() async {
        guard let recogniser = models.recogniser else { return }
        var (turn, restingUntil) = (0, [ModelSet: ContinuousClock.Instant]())
        while !Task.isCancelled {
            do {
                try await onDiskThread { models.refresh() }
                let steps = RecognitionStep.allCases.filter {
                    models.has($0.models) && restingUntil[$0.models].map { $0 > .now } != true
                }
                if !steps.contains(.detect),
                    try await store.read({ try $0.recognitionQueue.hasAnyToLeaveToReviewers() })
                {
                    try await store.write { db, _ in try db.recognitionQueue.leaveToReviewers() }
                }
                if let item = try await claim(for: steps, byUrgency: turn % Self.fairTurn != Self.fairTurn - 1) {
                    turn += 1
                    if try await !attempt(item, with: recogniser) {
                        restingUntil[item.step.models] = .now + Self.pauseAfterFault
                    }
                    continue
                }
            } catch {
                if !Task.isCancelled { log.error("recognition: \(error)") }
                try? await Task.sleep(for: Self.pauseAfterFault)
            }
            try? await Task.sleep(for: Self.pause)
        }
    }

    private func claim(for steps: [RecognitionStep], byUrgency: Bool) async throws -> RecognitionQueue.Item? {
        guard !steps.isEmpty,
            let key = try await store.read({
                try $0.recognitionQueue.next(for: steps, byUrgency: byUrgency, at: store.clock())
            })
        else { return nil }
        return try await store.write { db, now in try db.recognitionQueue.claim(key, for: steps, at: now) }
    }

    /// Returns false if the models are at fault.
    private func attempt(_ item: RecognitionQueue.Item, with recogniser: Recogniser) async throws -> Bool {
        do {
            let isBroken: SQL = "SELECT 1 FROM originals WHERE sha256 = \(item.hash) AND render_failure IS NOT NULL"
            if item.attempts > 2, try await store.read({ try $0.exists(isBroken) }) {
                try await store.write { db, _ in try db.recognitionQueue.remove(item) }
                return true
            }
            switch item.step {
            case .detect:
                try await renderer.render(item.hash)
                let found = try await store.files.withPath(of: .picture(.preview, of: item.hash), recogniser.detect)
                try await save(found, of: item)
            case .describe:
                let copy = LocalFile(in: store.folder)
                defer { withExtendedLifetime(copy) {} }
                try await store.files.withPath(of: .original(item.hash)) {
                    try await workers.faithfulCopy(of: $0, to: copy.path)
                }
                try await save(recogniser.vector(ofPicture: copy.path), of: item)
            }
            models.setFault(nil, of: item.step.models)
        } catch  where error is ModelError || Task.isCancelled {
            try await store.write { db, _ in try db.recognitionQueue.putBack(item) }
            if error is ModelError, models.setFault("\(error)", of: item.step.models) {
                log.error("recognition: \(error)")
            }
            return false
        } catch {
            log.error("recognising photo \(item.photo), attempt \(item.attempts): \(error)")
            try await store.write { db, now in try db.recognitionQueue.postpone(item, because: "\(error)", at: now) }
        }
        return true
    }

    private func save(_ detection: Detection, of item: RecognitionQueue.Item) async throws {
        let regions = detection.covers.map { box in
            let (width, height) = ((box.width * 10_000).rounded() / 10_000, (box.height * 10_000).rounded() / 10_000)
            return Region(x: box.left, y: box.top, width: width, height: height)
        }
        let writing = String(detection.writing.map(\.text).joined(separator: "\n").prefix(Self.maxWritingLength))
        try await store.write { db, now in
            guard let (report, access) = try db.recognitionQueue.finish(item) else { return }
            let (manual, automatic) = (StoredRetouch.State.manual, StoredRetouch.State.automatic)
            try db.run(
                """
                UPDATE photos SET found_blackouts = \(json: regions),
                    hiding = CASE WHEN hiding = \(manual) THEN hiding ELSE \(automatic) END
                WHERE id = \(item.photo)
                """)
            if !writing.isEmpty {
                try db.run("INSERT INTO photo_writing (photo_id, text) VALUES (\(item.photo), \(writing))")
                try db.reportWriter.updateSearchIndex(for: report)
            }
            if access.project.has(.hideFaces) { try db.reportWriter.update(report, [.photos], in: access, at: now) }
        }
    }

    private func save(_ vector: [Float], of item: RecognitionQueue.Item) async throws {
        let fields: [FormField] = try await store.read { db in
            let reports: [(project: ProjectKey, form: String)] = try db.rows(
                "SELECT project_key, form FROM photos JOIN reports ON key = report_key WHERE photos.id = \(item.photo)"
            ) { try ($0["project_key"], $0["form"]) }
            guard let (project, form) = reports.first, let access = try db.projects.systemAccess(project) else {
                return []
            }
            return try db.forms.current(in: access).forms.first { $0.key == form }?.fields ?? []
        }
        let suggestions = try await descriptions.suggestions(for: fields, from: vector)
        try await store.write { db, _ in
            guard let (report, access) = try db.recognitionQueue.finish(item) else { return }
            try db.run(
                """
                INSERT INTO picture_vectors (photo_id, project_key, report_key, suggestions, vector)
                VALUES (\(item.photo), \(access.key), \(report), \(json: suggestions), \(PictureVector(vector).base64))
                """)
        }
    }
}
