import Database
import Foundation

/// What the sender needs to know of a waiting item in order to choose the next.
struct WaitingItem: Sendable {
    let id: Report.ID
    let retryAt: Timestamp?
    let setbacks: Int
}

extension Connection {
    func items(where condition: SQL = "TRUE") throws -> [Outbox.Item] {
        try rows(
            """
            SELECT id, server, user_id, project, draft, enqueued_at, state, failure_code, failure, retry_at, setbacks,
                enrolment
            FROM items WHERE \(condition) ORDER BY key
            """
        ) { row in
            let id = try row.parsed("id", Report.ID.init(_:))
            return try Outbox.Item(
                id: id,
                destination: Outbox.Destination(
                    server: row.parsed("server", URL.init(string:)), user: row.parsed("user_id", User.ID.init(_:)),
                    project: row["project"]),
                draft: row.json("draft"), enqueuedAt: Timestamp(milliseconds: row["enqueued_at"]),
                photos: photos(of: id), state: row.parsed("state", Outbox.State.init(rawValue:)),
                failure: row.failure(), retryAt: row.timestamp("retry_at"), setbacks: row["setbacks"],
                enrolment: row.json("enrolment"))
        }
    }

    func item(_ id: Report.ID) throws -> Outbox.Item? {
        try items(where: "id = \(id.description)").first
    }

    /// The waiting items: those with the fewest failures first, so that no item holds up the rest, and then the oldest.
    func waitingItems(server: URL, user: User.ID?) throws -> [WaitingItem] {
        let owner: SQL = user.map { "user_id = \($0.description)" } ?? "TRUE"
        return try rows(
            """
            SELECT id, retry_at, setbacks FROM items
            WHERE state = 'waiting' AND server = \(server.absoluteString) AND \(owner) ORDER BY setbacks, key
            """
        ) { row in
            try WaitingItem(
                id: row.parsed("id", Report.ID.init(_:)), retryAt: row.timestamp("retry_at"), setbacks: row["setbacks"])
        }
    }

    func neededCopies() throws -> Set<String> {
        let query: SQL = """
            SELECT copy_name FROM photos JOIN items ON items.id = item_id
            WHERE copy_name IS NOT NULL AND items.state <> 'sent'
            """
        return Set(try values(query, as: String.self))
    }

    func insert(_ item: Outbox.Item) throws {
        let (id, destination) = (item.id.description, item.destination)
        try run(
            """
            INSERT INTO items (id, server, user_id, project, draft, enqueued_at, state, setbacks, enrolment)
            VALUES (\(id), \(destination.server.absoluteString), \(destination.user.description),
                \(destination.project), \(json: item.draft), \(item.enqueuedAt.milliseconds), 'waiting', 0,
                \(json: Nullable(wrappedValue: item.enrolment)))
            """)
        for (position, photo) in item.photos.enumerated() {
            try run(
                """
                INSERT INTO photos (item_id, position, name, byte_count, sha256, copy_name, path_in_place, state,
                    sent_byte_count, upload_id)
                VALUES (\(id), \(position), \(photo.name), \(photo.byteCount), \(photo.sha256),
                    \(photo.location.copyName), \(photo.location.pathInPlace), 'waiting', 0,
                    \(photo.upload?.description))
                """)
        }
    }

    /// Stores an item's progress. Returns false when it has been removed, or replaced by another.
    func update(_ item: Outbox.Item) throws -> Bool {
        guard try self.item(item.id)?.photos.map(\.location) == item.photos.map(\.location) else { return false }
        try run(
            """
            UPDATE items SET \(assignments(item.state, item.failure)), retry_at = \(item.retryAt?.milliseconds),
                setbacks = \(item.setbacks)
            WHERE id = \(item.id.description)
            """)
        for (position, photo) in item.photos.enumerated() {
            try run(
                """
                UPDATE photos SET \(assignments(photo.state, photo.failure)),
                    sent_byte_count = \(photo.sentByteCount), upload_id = \(photo.upload?.description)
                WHERE item_id = \(item.id.description) AND position = \(position)
                """)
        }
        return true
    }

    func postpone(_ id: Report.ID, until time: Timestamp, after failure: Outbox.Failure) throws {
        try run(
            """
            UPDATE items SET \(assignments(.waiting, failure)), setbacks = setbacks + 1,
                retry_at = \(time.milliseconds)
            WHERE id = \(id.description) AND state = 'waiting'
            """)
    }

    func makeDue(_ id: Report.ID) throws {
        let waiting = assignments(.waiting, nil)
        try run("UPDATE photos SET \(waiting) WHERE item_id = \(id.description) AND state <> 'sent'")
        try run(
            "UPDATE items SET \(waiting), retry_at = NULL, setbacks = 0 WHERE id = \(id.description) AND state <> 'sent'"
        )
    }

    func deleteItem(_ id: Report.ID) throws {
        try run("DELETE FROM items WHERE id = \(id.description)")
    }

    private func photos(of id: Report.ID) throws -> [Outbox.Photo] {
        try rows(
            """
            SELECT name, byte_count, state, failure_code, failure, sent_byte_count, sha256, copy_name, path_in_place,
                upload_id
            FROM photos WHERE item_id = \(id.description) ORDER BY position
            """
        ) { row in
            try Outbox.Photo(
                name: row["name"], byteCount: row["byte_count"],
                state: row.parsed("state", Outbox.State.init(rawValue:)), failure: row.failure(),
                sentByteCount: row["sent_byte_count"], digest: row.parsed("sha256") { .init($0) },
                location: row.photoLocation(), upload: row["upload_id", as: String?.self].flatMap(UploadID.init(_:)))
        }
    }

    private func assignments(_ state: Outbox.State, _ failure: Outbox.Failure?) -> SQL {
        """
        state = \((state == .sending ? .waiting : state).rawValue), failure_code = \(failure?.code?.description),
        failure = \(failure?.description)
        """
    }
}
