import Cryptography
import Foundation

extension Outbox {
    /// The server, user and project that a report is sent to. No client for another server or user will send it.
    public struct Destination: Hashable, Sendable {
        public let server: URL
        public let user: User.ID
        /// The project's slug.
        public let project: String

        public init(server: URL, user: User.ID, project: String) {
            self.server = server.serverAddress ?? server
            self.user = user
            self.project = project
        }
    }

    public enum State: String, Sendable {
        case waiting, sending, sent
        /// Retrying would not help. The item stays, with its photos, until it is retried or removed.
        case refused
    }

    /// Why the last attempt failed.
    public struct Failure: Hashable, Sendable, CustomStringConvertible {
        /// The server's problem code, or nil if the failure did not come from the server.
        public let code: Problem.Code?
        public let description: String
    }

    /// A report in the outbox.
    public struct Item: Hashable, Sendable, Identifiable {
        public let id: Report.ID
        public let destination: Destination
        public let draft: ReportDraft
        public let enqueuedAt: Timestamp
        public internal(set) var photos: [Photo]
        public internal(set) var state = State.waiting
        public internal(set) var failure: Failure?
        /// When the next attempt is due. It is set only while the item waits after a failure.
        public internal(set) var retryAt: Timestamp?
        /// The number of failures since the item last made progress.
        var setbacks = 0
        /// The enrolment of the key that signed its captures. It is stored, so that sending needs no signer.
        var enrolment: DeviceEnrolment?

        public var byteCount: Int { photos.reduce(0) { $0 + $1.byteCount } }
        public var sentByteCount: Int { photos.reduce(0) { $0 + $1.sentByteCount } }
        /// Whether the server had the report without this item sending anything.
        package var wasAlreadyThere: Bool { state == .sent && sentByteCount == 0 }
    }

    /// A photo of an item. It counts as sent once the server has all its bytes.
    public struct Photo: Hashable, Sendable {
        public let name: String
        public let byteCount: Int
        public internal(set) var state = State.waiting
        public internal(set) var failure: Failure?
        public internal(set) var sentByteCount = 0
        public var sha256: String { digest.description }

        let digest: SHA256Digest
        let location: PhotoLocation
        var upload: UploadID?
    }
}

extension Outbox.Item {
    init(
        _ draft: ReportDraft, photos: [Outbox.Photo], to destination: Outbox.Destination,
        enrolling enrolment: DeviceEnrolment? = nil, at now: Timestamp
    ) {
        let id = draft.id ?? Report.ID()
        var draft = draft
        draft.id = id
        (draft.uploads, draft.sentAt) = (nil, nil)
        self.init(id: id, destination: destination, draft: draft, enqueuedAt: now, photos: photos, enrolment: enrolment)
    }

    var hashes: [String] { photos.map(\.sha256) }

    func hasSameContent(as other: Self) -> Bool {
        destination == other.destination && draft == other.draft && hashes == other.hashes
    }

    /// Whether `report` proves that the server holds this item's photos.
    func isAcknowledged(by report: Report) -> Bool {
        // Videos can be added to a report later.
        let own = report.photos.filter { $0.video == nil || hashes.contains($0.sentSHA256 ?? "") }
        return report.id == id && Set(own.map(\.sentSHA256)) == Set(hashes)
    }
}

extension Outbox.Photo {
    init(_ file: HashedFile, named name: String? = nil, at location: PhotoLocation) {
        self.init(name: name ?? file.name, byteCount: file.byteCount, digest: file.digest, location: location)
    }
}

extension Outbox.Failure {
    init(_ error: any Error) {
        self.init(code: (error as? Problem)?.code, description: String(describing: error))
    }
}
