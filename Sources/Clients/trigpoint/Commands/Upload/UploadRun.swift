import Foundation
import Imaging
import Media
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

        let limits = try await options.retrying { try await client.call(API.about).limits }
        var queued: Set<Report.ID> = []
        for (index, candidate) in search.candidates.enumerated() {
            log.showReading(index, of: search.candidates.count)
            if let reason = candidate.reasonToSkip {
                log.record(.skipped, candidate.path, reason: reason)
                continue
            }
            guard let (photo, video) = await file(at: candidate, in: search, within: limits) else { continue }
            guard let draft = await draft(for: photo, video, at: candidate.path), let id = draft.id else { continue }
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
    private func draft(for photo: HashedFile, _ video: VideoInfo?, at path: String) async -> ReportDraft? {
        var draft = target.draft(for: photo, like: template)
        do {
            let facts = try await onDiskThread { try Sidecars(ofPhoto: path).facts() }
            draft.sidecars = facts.map { [$0] }
            guard facts?.latitude == nil,
                let position = try await placing?.position(of: photo, video, in: target.project)
            else { return draft }
            (draft.latitude, draft.longitude, draft.positionSource) = (position.latitude, position.longitude, .track)
            return draft
        } catch {
            log.record(.failed, path, reason: "\(error)")
            return nil
        }
    }

    /// Hashes the file. If it is not to be sent, it logs why and returns nil.
    private func file(at candidate: FileSearch.Candidate, in search: FileSearch, within limits: Limits) async -> (
        HashedFile, VideoInfo?
    )? {
        let (path, takesVideos) = (candidate.path, target.project.can?.contains(.attach) == true)
        let isExpected = candidate.shouldBePhoto || takesVideos && candidate.hasVideoName && !path.contains("/._")
        do {
            let media: MediaFile? = try await onDiskThread {
                // Skip sockets and broken links like any other file that is not a photo.
                guard isExpected || (try? FileKind(path)) == .file else { return nil }
                return try MediaFile(at: path)
            }
            guard let media, media.videoFormat == nil || takesVideos else {
                let reason =
                    media != nil
                    ? "it is a video, and the project takes none"
                    : candidate.hasVideoName
                        ? "it is not an MP4, MOV or WebM video" : ImagingError.notAPicture.description
                log.record(isExpected ? .failed : .skipped, path, reason: reason)
                return nil
            }
            let video = try await media.inspectVideo()
            if let video, video.format == .mov, video.seconds <= Double(Video.maxLivePhotoSeconds),
                search.hasPhoto(beside: path)
            {
                log.skip(livePhotoAt: path)
                return nil
            }
            if let video, !limits.allows(videoSeconds: video.seconds) {
                throw Failure("it is longer than the server's limit of \(limits.maxVideoSeconds) seconds")
            }
            return (try await media.hashed(), video)
        } catch {
            log.record(.failed, path, reason: "\(error)")
            return nil
        }
    }
}
