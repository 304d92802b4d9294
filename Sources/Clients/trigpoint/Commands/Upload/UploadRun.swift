import Foundation
import Imaging
import SystemSupport
import TrigpointKit

/// Uploads files through the outbox: finds and hashes them, queues the photos, and sends those that the server lacks.
struct UploadRun {
    let target: UploadTarget
    let template: ReportDraft
    let placing: TrackGeotagger?
    let outbox: Outbox
    let log: UploadLog

    func send(_ paths: [String], using client: Client, options: Outbox.SendOptions) async throws {
        defer { log.clearProgress() }
        let search = try await onDiskThread { FileSearch(paths) }
        for (path, reason) in search.unreadableFolders { log.record(.failed, path, reason: reason) }

        var queued: Set<Report.ID> = []
        for (index, candidate) in search.candidates.enumerated() {
            log.showReading(index, of: search.candidates.count)
            if let reason = candidate.reasonToSkip {
                log.record(.skipped, candidate.path, reason: reason)
                continue
            }
            guard let photo = await photo(at: candidate) else { continue }
            guard let draft = await draft(for: photo, at: candidate.path), let id = draft.id else { continue }
            log.expect(candidate.path, as: id, byteCount: photo.byteCount)
            if queued.insert(id).inserted { try await outbox.enqueue(draft, inPlace: photo, to: target.destination) }
        }

        await placing?.stop()

        var options = options
        options.only = queued
        options.acceptsExistingReports = true
        try await outbox.send(using: client, options: options, onChange: log.update)

        for item in try await outbox.items() where queued.contains(item.id) {
            if item.state == .waiting { log.giveUp(on: item) } else { try await outbox.remove(item.id) }
        }
    }

    /// Returns the photo's draft. If its sidecar is damaged or the track has no position for it, it logs why and
    /// returns nil.
    private func draft(for photo: HashedFile, at path: String) async -> ReportDraft? {
        var draft = target.draft(for: photo, like: template)
        do {
            let facts = try await onDiskThread { try Sidecars(ofPhoto: path).facts() }
            draft.sidecars = facts.map { [$0] }
            guard facts?.latitude == nil, let position = try await placing?.position(of: photo, in: target.project)
            else { return draft }
            (draft.latitude, draft.longitude, draft.positionSource) = (position.latitude, position.longitude, .track)
            return draft
        } catch {
            log.record(.failed, path, reason: "\(error)")
            return nil
        }
    }

    /// Hashes the file. If it is not a readable photo, it logs why and returns nil.
    private func photo(at candidate: FileSearch.Candidate) async -> HashedFile? {
        do {
            let photo: HashedFile? = try await onDiskThread {
                // Skip sockets and broken links like any other file that is not a photo.
                guard candidate.shouldBePhoto || (try? FileKind(candidate.path)) == .file else { return nil }
                return try HashedFile(pictureAt: candidate.path)
            }
            if photo == nil {
                let reason = ImagingError.notAPicture.description
                log.record(candidate.shouldBePhoto ? .failed : .skipped, candidate.path, reason: reason)
            }
            return photo
        } catch {
            log.record(.failed, candidate.path, reason: "\(error)")
            return nil
        }
    }
}
