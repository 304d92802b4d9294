import Certificates
import Cryptography
import Formats
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Builds one sample project for a `SampleScript`. It calls the real services, with a clock that the script sets.
final class SampleBuilder {
    /// The middle of Monaco, which is small enough for a whole street map of it to be made in seconds.
    private static let townPlane = Coordinate(latitude: 43.7393, longitude: 7.4215).map(LocalPlane.init)

    let project: Project
    private(set) var now: Timestamp
    private let samples: Samples
    private let today: Timestamp
    private var deviceKeys: [SampleUser: PrivateKey] = [:]

    /// Creates the project.
    init(for script: SampleScript, _ samples: Samples) async throws {
        let dayLength: Int64 = 86_400_000
        self.samples = samples
        today = Timestamp(milliseconds: samples.store.clock().milliseconds / dayLength * dayLength)
        now = today + .days(-60)
        project = try await samples.store.withFixedClock(at: now).write { db, now in
            var preset = try Preset.named(script.preset)
            preset.settings.isSample = true
            let draft = ProjectDraft(
                slug: script.slug, name: script.name, preset: script.preset, description: "A sample. \(script.summary)",
                timeZone: "Europe/Monaco")
            let owner = Caller(actingAs: try SampleUser.manager.user(in: db, at: now))
            return try db.projects.insert(draft, from: preset, ownedBy: owner, at: now)
        }
    }

    var slug: String { project.slug }
    var towns: Gazetteer { samples.towns }
    /// The store with the script's clock, so that whatever is written gets the script's time.
    var store: Store { samples.store.withFixedClock(at: now) }

    /// Sets the clock to 08:00 UTC on that day.
    func setClock(toDaysAgo days: Int) { now = today + .days(-days) + .hours(8) }

    func date(inDays days: Int) -> CalendarDate { project.zone.localTime(at: today + .days(days)).date }

    /// Returns the position that is the given metres east and north of the town centre.
    func coordinate(_ east: Double, _ north: Double) throws -> Coordinate {
        guard let townPlane = Self.townPlane else { throw Problem.internalError }
        return townPlane.coordinate(LocalPlane.Point(east: east, north: north))
    }

    /// Returns a position in the town's streets, which run north-east between the hills and the sea. They reach about
    /// 900 m each way along the coast, and 130 m across.
    func street(along: Double, across: Double) throws -> Coordinate {
        let (first, second) = (
            LocalPlane.Point(bearing: 40, length: along), LocalPlane.Point(bearing: 130, length: across)
        )
        return try coordinate(first.east + second.east, first.north + second.north)
    }

    /// Returns a caller for the user, and advances the clock so that events in the history have distinct times.
    func actAs(_ member: SampleUser) async throws -> Caller {
        now = now + .minutes(7)
        return Caller(actingAs: try await store.write { try member.user(in: $0, at: $1) })
    }

    func addMember(_ member: SampleUser, as role: Role) async throws {
        _ = try await actAs(member)
        _ = try await Members(store: store).set(role, of: member.name, in: slug, as: actAs(.manager))
    }

    /// Submits a report with the picture, signed as the field app would sign it.
    @discardableResult
    func report(
        _ picture: SamplePicture, at position: Coordinate, by member: SampleUser, _ given: ReportDraft = ReportDraft()
    ) async throws -> Report.ID {
        let caller = try await actAs(member)
        let author = try caller.signedIn()
        try await store.write { [slug] db, _ in _ = try db.projects.join(db.projects.find(slug, forPoster: author)) }
        let file = try await IncomingFile(in: store.folder)
        try await file.append(onDiskThread { try picture.png() })
        let photos = try await samples.intake.accept([IncomingPhoto(file: file, fileName: "sample.png")])

        var draft = given
        let record = capture(of: file.hash, at: position, heading: Double(picture.place * 47 % 360), by: author)
        draft.captures = [try await signed(record, by: member, caller)]
        let submission = try Submission(draft, photoCount: 1, arrival: now)
        // Use the real clock here: the hold that protects the file during the write must not be expired already.
        return try await samples.store.keep([file]) { [slug, towns, now] db, _ in
            let access = try db.projects.find(slug, forPoster: author)
            let report = NewReport(
                id: Report.ID(), submission: submission,
                answers: try db.submissions.answers(for: submission, in: access),
                photos: photos)
            _ = try db.submissions.insert(report, in: access, towns: towns, at: now)
            return report.id
        }
    }

    private func capture(of hash: SHA256Digest, at position: Coordinate, heading: Double, by author: User)
        -> DeviceCapture
    {
        let (latitude, longitude) = (position.latitude, position.longitude)
        return DeviceCapture(
            sha256: hash.description, projectID: project.id, authorID: author.id, method: .taken, deviceTime: now,
            utcOffset: project.zone.offset(whenClocksShow: project.zone.localTime(at: now)), latitude: latitude,
            longitude: longitude, positionSource: .device,
            fix: ReceivedFix(latitude: latitude, longitude: longitude, accuracyM: 4, time: now), wasStill: true,
            heading: heading, headingReference: .trueNorth, tilt: 88)
    }

    private func signed(_ capture: DeviceCapture, by member: SampleUser, _ caller: Caller) async throws -> SignedCapture
    {
        let key = try deviceKeys[member] ?? PrivateKey()
        let publicKey = Data(try key.publicKey()).base64EncodedString()
        if deviceKeys.updateValue(key, forKey: member) == nil {
            _ = try await Devices(store: store)
                .enrol(DeviceEnrolment(name: "Sample phone", publicKey: publicKey), in: slug, as: caller)
        }
        let record = String(decoding: try capture.jsonBytes(), as: UTF8.self)
        let signature = try key.rawSignature(ofSHA256: SHA256Digest(of: record).bytes)
        return SignedCapture(record: record, signature: Data(signature).base64EncodedString(), publicKey: publicKey)
    }
}
