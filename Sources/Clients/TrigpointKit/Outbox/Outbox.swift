import Database
import Foundation
import SystemSupport

/// A durable queue of reports to send to a server. What `enqueue` has accepted survives a crash or a power cut, and its
/// photos are kept until the server's receipt names them.
///
///     let outbox = try await Outbox(folder: folder)
///     try await outbox.enqueue(draft, photos: [PhotoFile(url)], to: destination)
///     try await outbox.send(using: client)
public final class Outbox: Sendable {
    let database: DatabasePool
    let copies: PhotoCopies
    let clock: any WallClock
    let inFlight = InFlight()
    private let lock: File

    /// Opens or creates the outbox in a folder of its own. Only one `Outbox` can have it open at a time.
    public convenience init(folder: URL) async throws {
        try await self.init(folder: folder, clock: SystemClock())
    }

    init(folder: URL, clock: any WallClock) async throws {
        self.clock = clock
        copies = PhotoCopies(folder: folder.path + "/photos")
        (lock, database) = try await onDiskThread {
            try FileSystem.createFolder(folder.path)
            guard let lock = try FileSystem.lock(folder.path + "/lock") else { throw OutboxError.alreadyOpen }
            return (lock, try DatabasePool(path: folder.path + "/outbox.sqlite", migrations: .outbox, readers: 1))
        }
        // A crash can leave a copy whose item was never recorded, or has been sent.
        await copies.discardAll(except: try await database.read { try $0.neededCopies() })
    }

    deinit { lock.unlock() }

    /// Adds a report, with copies of its photos: the files may be deleted once this returns. It needs no network.
    ///
    /// Give the draft an id when it is begun, so that adding it twice, as a double tap does, adds it once.
    ///
    /// - Parameter signer: The signer that signed the draft's captures. Its key is enrolled before the report is sent.
    @discardableResult
    public func enqueue(
        _ draft: ReportDraft, photos: [PhotoFile], to destination: Destination,
        signedBy signer: (any CaptureSigner)? = nil
    ) async throws -> Item {
        let new = Item(
            draft, photos: try await copies.make(of: photos), to: destination, enrolling: signer?.enrolment,
            at: clock.now)
        do {
            let existing = try await database.write { db in
                let existing = try db.item(new.id)
                if existing == nil { try db.insert(new) }
                return existing
            }
            guard let existing else { return new }
            guard existing.hasSameContent(as: new) else { throw OutboxError.idInUse(new.id) }
            await copies.discard(of: new)
            return inFlight.current(existing)
        } catch {
            await copies.discard(of: new)
            throw error
        }
    }

    /// Adds a report without copying its photo. It replaces any item with the same id, even a sent one, but resumes
    /// that item's upload.
    package func enqueue(_ draft: ReportDraft, inPlace photo: HashedFile, to destination: Destination) async throws {
        let new = Item(draft, photos: [Photo(photo, at: .inPlace(photo.path))], to: destination, at: clock.now)
        try await database.write { db in
            var new = new
            if let old = try db.item(new.id), old.hashes == new.hashes { new.photos[0].upload = old.photos[0].upload }
            try db.deleteItem(new.id)
            try db.insert(new)
        }
    }

    /// Every item, oldest first, whoever it belongs to. Sent ones stay until they are removed.
    public func items() async throws -> [Item] {
        try await database.read { try $0.items() }.map(inFlight.current)
    }

    public func item(_ id: Report.ID) async throws -> Item? {
        try await database.read { try $0.item(id) }.map(inFlight.current)
    }

    /// Makes a waiting or refused item due at once. Call it when the network is back or the cause has been fixed.
    public func retry(_ id: Report.ID) async throws {
        try await database.write { try $0.makeDue(id) }
    }

    /// Forgets an item and deletes its copies. A report that has reached the server stays there.
    public func remove(_ id: Report.ID) async throws {
        let removed = try await database.write { db in
            let item = try db.item(id)
            try db.deleteItem(id)
            return item
        }
        if let removed { await copies.discard(of: removed) }
    }

    /// Sends the waiting items that belong to the client's server and user, and retries after transient failures.
    /// It returns when each is sent or refused, or when the options' patience is spent.
    ///
    /// It may be called again while it runs, as after each `enqueue`; no item is sent by two calls at once.
    ///
    /// - Parameter onChange: Called on any thread whenever an item's state or progress changes.
    /// - Throws: A `Problem` with the code `signInRequired` when the sign-in has ended. The items go on waiting.
    public func send(
        using client: Client, options: SendOptions = SendOptions(),
        onChange: @escaping @Sendable (Item) -> Void = { _ in }
    ) async throws {
        try await Sender(outbox: self, client: client, options: options, onChange: onChange).run()
    }
}
