import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Gives a report the street address of its public position.
struct LookUpAddress: Job {
    static let kind = "look_up_address"
    static let maxAttempts = 6

    let project: Int64
    let report: Report.ID
}

extension Connection {
    var addresses: AddressQueries { AddressQueries(db: self) }
}

/// The queries for reports' addresses.
struct AddressQueries {
    let db: Connection

    /// Event handler. Only what is public leaves the server, and imports are left out: the policy forbids bulk requests.
    func lookUp(after event: ProjectEvent) throws {
        let project = event.access.project
        guard let id = event.report, project.isPublic, project.settings.isSample != true,
            [.reportCreated, .reportPublished].contains(event.action) || event.details.contains("position")
        else { return }
        let job = LookUpAddress(project: event.access.key.number, report: id)
        if try position(for: job) != nil { try db.jobs.enqueue(job, at: event.time) }
    }

    /// Returns the position to look up, or nil if the report needs no address.
    fileprivate func position(for job: LookUpAddress) throws -> Coordinate? {
        try db.rows(
            """
            SELECT latitude, longitude FROM reports
            WHERE project_key = \(job.project) AND id = \(job.report) AND street_address IS NULL AND \(SQL.isPublishedReport)
            """
        ) { try $0.position() }.first ?? nil
    }
}

extension Geocoder {
    func perform(_ job: LookUpAddress) async throws {
        guard isAvailable, let (asked, isRounded, _) = try await store.read({ try Self.question(for: job, $0) }) else {
            return
        }
        let address = try await address(at: asked, isRounded: isRounded)
        try await store.write { db, now in
            // The report may have moved meanwhile, or the rounding may have changed.
            guard !address.isEmpty, let (position, _, access) = try Self.question(for: job, db), position == asked
            else {
                return
            }
            let key = try db.reports.keyOfReadable(job.report, in: access)
            try db.reportWriter.update(key, [.address(address)], in: access, at: now)
        }
    }

    private static func question(for job: LookUpAddress, _ db: Connection) throws -> (Coordinate, Bool, ProjectAccess)?
    {
        guard let access = try db.projects.systemAccess(ProjectKey(job.project)), access.project.isPublic,
            let exact = try db.addresses.position(for: job)
        else { return nil }
        return (access.project.published(exact), access.project.community.roundingM != nil, access)
    }
}
