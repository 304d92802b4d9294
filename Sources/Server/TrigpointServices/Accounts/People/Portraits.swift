import Database
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct RemovePortrait: Job {
    static let kind = "remove_portrait"

    let id: Portrait.ID
}

extension Store {
    func perform(_ job: RemovePortrait) async throws { try await files.remove(.portrait(job.id)) }
}

/// Stores and serves profile pictures. Only a small square is kept, without the original's metadata.
package struct Portraits: Sendable {

    static let maxBytes = 30_000_000
    private static let side = 256

    let store: Store
    let intake: PhotoIntake

    package func set(from source: FileSource, as caller: Caller) async throws -> Profile {
        let user = try caller.signedIn()
        try await store.requireRoomForFiles()
        let isVisitor = try await store.write { db, now in
            try RateLimit(20, per: .hours(1), for: "portraits", user.id.description).spend(in: db, at: now)
            return try db.users.isVisitor(user)
        }
        let (folder, id) = (intake.folder, Portrait.ID())
        let maxBytes = isVisitor ? min(Self.maxBytes, intake.visitorLimits.maxPhotoBytes) : Self.maxBytes
        let file = try await source.receive(into: folder, upTo: maxBytes).incoming
        if isVisitor {
            try await store.write { try intake.visitorLimits.spend(file.byteCount, of: caller, in: $0, at: $1) }
        }
        let square = try await intake.copy(of: file) { facts in
            let side = Double(min(facts.width, facts.height))
            let (width, height) = (side / Double(facts.width), side / Double(facts.height))
            return ImageEdit(
                crop: .init(x: (1 - width) / 2, y: (1 - height) / 2, width: width, height: height), longSide: Self.side,
                quality: 82)
        }
        defer { withExtendedLifetime(square) {} }
        try await store.files.put(square.path, as: .portrait(id))
        return try await replace(with: id, of: user)
    }

    package func remove(as caller: Caller) async throws { _ = try await replace(with: nil, of: caller.signedIn()) }

    /// Opens the profile's picture, a JPEG.
    package func open(of stored: Profiles.Stored) async throws -> File {
        guard let id = stored.portrait else { throw Problem.notFound("The profile has no picture.") }
        return try await store.files.open(.portrait(id))
    }

    private func replace(with id: Portrait.ID?, of user: User) async throws -> Profile {
        let (former, profile) = try await store.write { db, now in
            let former = try db.users.ownProfile(of: user).portrait
            if let former { try db.jobs.enqueue(RemovePortrait(id: former), at: now) }
            try db.run("UPDATE users SET portrait_id = \(id) WHERE id = \(user.id)")
            return (former, try db.users.ownProfile(of: user).profile)
        }
        if let former { try? await store.perform(RemovePortrait(id: former)) }
        return profile
    }
}
