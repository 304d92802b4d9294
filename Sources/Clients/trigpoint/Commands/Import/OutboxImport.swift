import CommandLineSupport
import Foundation
import SystemSupport
import TrigpointKit

/// Sends the entries of a saved outbox one at a time, so that it needs room on disk for only one.
struct OutboxImport {
    let file: OutboxFile
    let target: UploadTarget
    /// Values for the fields that a report has left empty.
    let fields: [String: FieldValue]
    var client: Client
    let options: Outbox.SendOptions

    func run(from chosen: String?, log: inout ImportLog) async throws {
        let contents = try await onDiskThread { [file] in try file.contents() }
        let source = try contents.source(for: target.destination.project, chosen: chosen)
        log.expect(contents, from: source)

        try await Outbox.with(folder: nil) { outbox in
            defer { log.clearProgress() }
            var offset = file.start
            while let (read, next) = try await onDiskThread({ [file, offset] in try file.entry(at: offset) }) {
                defer { offset = next }
                guard read.identity?.project ?? source == source else { continue }
                switch read {
                case .failure(let damage): log.record(damage, at: offset)
                case .success(let entry):
                    var permitted = self
                    permitted.client.permit = entry.permit
                    try await permitted.send(entry.content, through: outbox, log: &log)
                }
                if log.hasUnsent { return }
            }
        }
    }

    private func send(_ content: OutboxFile.Entry.Content, through outbox: Outbox, log: inout ImportLog) async throws {
        switch content {
        case .report(let report): try await send(report, through: outbox, log: &log)
        case .path(let id, let part): try await send(path: id, in: part, log: &log)
        case .answer(let answer): try await send(answer, log: &log)
        case .review(let review): await send(review, log: &log)
        }
    }

    /// Says once that the importer has become the author of someone else's work.
    func noteAuthor(_ author: Person?, log: inout ImportLog) {
        guard file.header.user.id != target.user.id, author?.id == target.user.id else { return }
        log.noteOnce(
            "This file was saved by \(file.header.user.name), under another account, for which you cannot hand it in "
                + "here. You, \(target.user.name), become the author; the signed records still name who took the photos."
        )
    }

    private func send(_ entry: OutboxFile.SavedReport, through outbox: Outbox, log: inout ImportLog) async throws {
        // An entry without photos holds what was to follow a report that has arrived.
        var wasAlreadyThere = true
        if !entry.photos.isEmpty {
            guard let item = try await submit(entry, through: outbox) else { return }
            guard item.state == .sent else { return log.record(unsent: item) }
            wasAlreadyThere = item.wasAlreadyThere
        }
        if let (file, refusal) = try await sendLaterFiles(of: entry) {
            return log.record(refusal, of: file, in: entry.id)
        }

        let report = try await options.retrying { try await client.report(entry.id, in: target.destination.project) }
        noteAuthor(report.author, log: &log)
        log.record(report, wasAlreadyThere: wasAlreadyThere)
    }

    private func submit(_ entry: OutboxFile.SavedReport, through outbox: Outbox) async throws -> Outbox.Item? {
        var (options, entry) = (options, entry)
        (options.acceptsExistingReports, options.setsSentAt) = (true, false)
        if let earlier = entry.follows { entry.draft.before = try await id(of: earlier) }
        try await enqueue(entry, in: outbox)
        try await outbox.send(using: client, options: options)
        let item = try await outbox.item(entry.id)
        try await outbox.remove(entry.id)
        return item
    }

    /// Returns nil if the photo's report, which comes earlier in the file, has not been imported.
    private func id(of earlier: OutboxFile.EarlierPhoto) async throws -> Photo.ID? {
        do {
            let report = try await options.retrying {
                try await client.report(earlier.report, in: target.destination.project)
            }
            return report.photos.indices.contains(earlier.photo) ? report.photos[earlier.photo].id : nil
        } catch let refusal as Problem where refusal.status < 500 {
            return nil
        }
    }

    /// Sends the report's voice note, videos and documents. Returns the first of them that the server has refused.
    private func sendLaterFiles(of entry: OutboxFile.SavedReport) async throws -> (String, Problem)? {
        let project = target.destination.project
        var refused: (String, Problem)?
        func send(_ name: String, _ request: @Sendable () async throws -> Void) async throws {
            do { try await options.retrying(request) } catch let refusal as Problem where refusal.status < 500 {
                refused = refused ?? (name, refusal)
            }
        }
        if let part = entry.voiceNote {
            // One byte too many is enough for the server to name the limit.
            let recording = try await onDiskThread { [file] in try file.data(of: part, upTo: VoiceNote.maxBytes + 1) }
            try await send("its voice note") { try await client.addVoiceNote(recording, to: entry.id, in: project) }
        }
        let folder = try await TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        for (part, video) in zip(entry.videos, try await unpack(entry.videos, into: folder)) {
            try await send(part.name) {
                try await client.addVideo(video, capture: part.capture, to: entry.id, in: project)
            }
        }
        for document in try await unpack(entry.documents, into: folder) {
            try await send(document.name) { try await client.addDocument(document, to: entry.id, in: project) }
        }
        return refused
    }

    private func unpack(_ parts: [OutboxFile.Part], into folder: TemporaryFolder) async throws -> [PhotoFile] {
        try await onDiskThread { [file] in
            try parts.map { part in
                let path = "\(folder.path)/\(UUID())"
                try file.forEachChunk(of: part.bytes, File(creating: path).append)
                return PhotoFile(URL(filePath: path), name: part.name)
            }
        }
    }

    private func enqueue(_ entry: OutboxFile.SavedReport, in outbox: Outbox) async throws {
        let folder = try await TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        let photos = try await unpack(entry.photos, into: folder)
        var draft = target.titled(entry.draft, after: entry.photos.first?.name ?? "")
        if !draft.wasMade(in: target.project) {
            // Form versions from another project mean nothing in this one.
            (draft.form, draft.formVersion) = (target.forms[draft.form] == nil ? nil : draft.form, nil)
        }
        if !fields.isEmpty {
            draft.fields = fields.merging(draft.fields ?? [:]) { given, own in own.description.isBlank ? given : own }
        }
        try await outbox.enqueue(draft, photos: photos, to: target.destination)
    }
}

extension ReportDraft {
    fileprivate func wasMade(in project: Project) -> Bool {
        guard let record = captures?.first?.record else { return false }
        return (try? JSONDecoder().decode(DeviceCapture.self, from: Data(record.utf8)))?.projectID == project.id
    }
}
