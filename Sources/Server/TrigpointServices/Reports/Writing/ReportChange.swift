import Database
import TrigpointAPI
import TrigpointCommon

/// One thing that `ReportWriter` can change about a report.
package enum ReportChange {
    /// Replaces the title, description, values, position, place and licence. `towns` names the nearest town.
    case content(ReportContent, towns: Gazetteer)
    case form(key: String, version: Int)
    /// - Parameter duplicateOf: The report that it was merged into, for a status that means duplicate.
    case status(String, duplicateOf: ReportKey? = nil)
    /// Sets when its first photo was taken, for an imported report whose photos are added later. If it had
    /// no date, that becomes its date.
    case timeTaken(CaptureRecord)
    /// Sets an imported report's dates. With no `created`, it counts as undated.
    case dates(created: Timestamp?, cleaned: Timestamp?)
    /// Signals a change to its photos, such as a retouch. No column changes, but the map's change log gets an entry.
    case photos
    /// Sets only `updated_at`.
    case touch

    case binned
    case restored

    /// Hides it for moderation. Nil shows it again.
    case withheld(Withholding?)
    /// Sets whether a reviewer has cleared it, after which flags no longer hide it.
    case cleared(Bool)
    case awaitsRelease(Bool)

    case sentForTask(TaskKey)
    /// Sets the line of its job's checklist that it was sent for.
    case shot(String?)
    /// Sets the earlier photo with which it makes a before and after.
    case before(Photo.ID?)
    /// Turns it into the "after" photos of another report.
    case afterPhotos(of: ReportKey)
    /// Sets whether these "after" photos are shown with the report that they close.
    case accepted(Bool)
    /// Gives it the project's next reference number.
    case numbered
    case crew(Crew.ID?)
    case address(String)
    case removalReason(String?)
    /// Records that someone has just confirmed that what it shows is still there.
    case seen

    /// Whether it can change what the map shows of the report.
    var affectsMap: Bool {
        switch self {
        case .form, .timeTaken, .touch, .cleared, .sentForTask, .shot, .before, .seen, .numbered, .crew, .address,
            .removalReason:
            false
        default: true
        }
    }

    /// Whether it can change the report's date, on which its rank in the feed depends.
    var affectsDate: Bool {
        switch self {
        case .dates, .timeTaken: true
        default: false
        }
    }

    /// Returns the columns of `reports` that the change sets, with their new values.
    func assignments(in access: ProjectAccess, at now: Timestamp) throws -> KeyValuePairs<SQL, SQL> {
        let settings = access.project.settings
        return switch self {
        case .content(let content, _):
            try [
                "title": "\(content.title)", "description": "\(content.description)",
                "fields": "\(json: content.fields)", "licence": "\(content.licence)",
                "latitude": "\(content.position?.latitude)", "longitude": "\(content.position?.longitude)",
                // New values may be personal, so the retention period applies to them again.
                "details_erased_at": "NULL",
                "position_source": "\(content.positionSource)", "cell": "\(content.position.map(CellGrid.key))",
                "place_key": "(SELECT key FROM places WHERE project_key = \(access.key) AND id = \(content.place))",
            ]
        case .form(let key, let version): ["form": "\(key)", "form_version": "\(version)"]
        case .status(let status, let original):
            [
                "status": "\(status)", "duplicate_of": "\(original)",
                "cleaned_at": settings.meaning(of: status) == .cleaned ? "COALESCE(cleaned_at, \(now))" : "NULL",
            ]
        case .timeTaken(let record):
            [
                "taken_local": "\(record.takenLocal)", "utc_offset": "\(record.utcOffset)",
                "utc_offset_source": "\(record.utcOffsetSource)",
                "local_date": "COALESCE(\(record.takenLocal?.date), local_date)",
                "created_at": """
                CASE WHEN \(SQL.isUndatedReport) THEN COALESCE(\(record.takenAt.map { min($0, now) }), created_at)
                    ELSE created_at END
                """,
            ]
        case .dates(let created, let cleaned):
            [
                "created_at": "COALESCE(\(created), created_at)", "cleaned_at": "\(cleaned)",
                "local_date": """
                CASE WHEN taken_local IS NULL THEN
                    \(created.map { access.project.zone.localTime(at: $0).date.description } ?? "")
                ELSE local_date END
                """,
            ]
        case .photos: [:]
        case .touch: ["updated_at": "\(now)"]
        case .binned: ["deleted_at": "\(now)", "deleted_by": "\(access.user?.id)"]
        case .restored: ["deleted_at": "NULL", "deleted_by": "NULL"]
        case .withheld(let state): ["withheld": "\(state)"]
        case .cleared(let isCleared): ["is_cleared": "\(isCleared)"]
        case .awaitsRelease(let awaits): ["awaits_release": "\(awaits)", "updated_at": "\(now)"]
        case .sentForTask(let task): ["task_key": "\(task)"]
        case .shot(let name): ["shot": "\(name)"]
        case .before(let photo): ["before_photo_id": "\(photo)"]
        case .afterPhotos(let subject):
            [
                "kind": "\(ReportKind.afterPhotos)", "subject_key": "\(subject)", "is_accepted": "\(false)",
                "withheld": "NULL", "duplicate_of": "NULL",
                "status": "COALESCE(\(settings.statuses(meaning: .cleaned).first), status)",
            ]
        case .accepted(let isAccepted): ["is_accepted": "\(isAccepted)"]
        case .seen: ["last_seen_at": "\(now)"]
        case .numbered:
            [
                "reference_number":
                    "(SELECT COALESCE(MAX(reference_number), 1000) + 1 FROM reports WHERE project_key = \(access.key) AND reference_number IS NOT NULL)"
            ]
        case .crew(let id): ["crew_id": "\(id)"]
        case .address(let address): ["street_address": "\(address)"]
        case .removalReason(let reason): ["removal_reason": "\(reason)"]
        }
    }
}
