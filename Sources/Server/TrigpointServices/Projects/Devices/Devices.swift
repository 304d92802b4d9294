import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Enrols, lists and revokes the signing keys of a project's devices. Each belongs to one user, and stays on record
/// after it is revoked.
package struct Devices: Sendable {
    /// The most devices that a user can have in one project, not counting revoked ones.
    static let maxPerUser = 100

    let store: Store

    package init(store: Store) {
        self.store = store
    }

    package func enrol(_ enrolment: DeviceEnrolment, in slug: String, as caller: Caller) async throws -> CreationResult<
        Device
    > {
        try await store.write { db, now in
            let access = try db.projects.find(slug, forAuthor: caller)
            let user = try caller.signedIn()
            let name = try enrolment.name.validLine("name", maxLength: 100, required: true)
            guard let key = P256PublicKey(base64: enrolment.publicKey) else {
                throw Problem.invalid(
                    "public_key", "must be an uncompressed P-256 key as DER SubjectPublicKeyInfo, in base64")
            }
            let added = try db.run(
                """
                INSERT INTO devices (id, project_key, user_id, name, public_key, fingerprint, enrolled_at)
                VALUES (\(Device.ID()), \(access.key), \(user.id), \(name), \(key.base64), \(key.fingerprint), \(now))
                ON CONFLICT DO NOTHING
                """)
            guard let device = try db.devices.find(with: key, in: access), device.user.id == user.id else {
                throw Problem.keyTaken
            }
            if let credential = caller.credential { try db.devices.recordCredential(credential, asUsedBy: device) }
            guard added == 1 else { return CreationResult(value: device, isRepeat: true) }

            let inUse: SQL = "project_key = \(access.key) AND user_id = \(user.id) AND revoked_at IS NULL"
            guard try db.value("SELECT COUNT(*) FROM devices WHERE \(inUse)") ?? 0 <= Self.maxPerUser else {
                throw Problem.limitReached(
                    "A user can have \(Self.maxPerUser) devices in a project. Ask one of its owners to revoke one.")
            }
            try db.events.emit(.deviceEnrolled, in: access, at: now, member: user.id, details: [device.id.description])
            return CreationResult(value: device, isRepeat: false)
        }
    }

    /// Lists the project's devices, newest first.
    package func devices(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<Device> {
        try await store.read {
            try $0.devices.list(where: "TRUE", in: $0.projects.find(slug, for: caller, needing: .owner), page)
        }
    }

    /// Revokes a device and signs it out. Photos that have already arrived keep their signature status.
    package func revoke(_ id: Device.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            guard let (key, device) = try db.devices.list(where: "devices.id = \(id)", in: access, limit: 1).first
            else {
                throw Problem.notFound("The project has no device with that id.")
            }
            guard try db.run("UPDATE devices SET revoked_at = \(now) WHERE key = \(key) AND revoked_at IS NULL") == 1
            else { return }
            try db.devices.endCredentials(ofDevice: key, of: device.user.id, in: access, revoker: caller.credential)
            try db.events.emit(.deviceRevoked, in: access, at: now, member: device.user.id, details: [id.description])
        }
    }
}

extension Connection {
    package var devices: DeviceQueries { DeviceQueries(db: self) }
}

/// The queries for devices.
package struct DeviceQueries {
    let db: Connection

    func find(with key: P256PublicKey, in access: ProjectAccess) throws -> Device? {
        try list(where: "fingerprint = \(key.fingerprint)", in: access, limit: 1).first?.device
    }

    package func list(where condition: SQL, in access: ProjectAccess, _ page: PageRequest) throws -> Page<Device> {
        let isBelowCursor = try page.isBelowCursor("key")
        let found = try list(
            where: "\(condition) AND \(isBelowCursor)", in: access, limit: page.rowsToFetch)
        return page.page(of: found, key: \.key, item: \.device)
    }

    fileprivate func list(
        where condition: SQL, in access: ProjectAccess, limit: Int
    ) throws -> [(key: Int64, device: Device)] {
        try db.rows(
            """
            SELECT key, devices.id, devices.name, users.id AS user_id, \(access.pending.shownUserName) AS user_name, public_key,
                fingerprint, enrolled_at, revoked_at
            FROM devices JOIN users ON users.id = user_id
            WHERE project_key = \(access.key) AND \(condition) ORDER BY key DESC LIMIT \(limit)
            """
        ) { row in
            try (
                key: row["key", as: Int64.self],
                device: Device(
                    id: row["id"], name: row["name"], user: Person(id: row["user_id"], name: row["user_name"]),
                    publicKey: row["public_key"], fingerprint: row["fingerprint"], enrolledAt: row["enrolled_at"],
                    revokedAt: row["revoked_at"])
            )
        }
    }
}

extension Problem {
    fileprivate static let keyTaken = Problem(
        409, .keyTaken, "Key already enrolled", "Another user has enrolled this key. Make a key for each user.",
        field: "public_key")
}
