import TrigpointAPI
import TrigpointCommon

/// The status of an update, in FixMyStreet's extended set. It shows a plain `CLOSED` as fixed, whatever the reason.
enum Open311Status: String, CaseIterable {
    case open = "OPEN"
    case reopen = "REOPEN"
    case forTriage = "FOR_TRIAGE"
    case investigating = "INVESTIGATING"
    case actionScheduled = "ACTION_SCHEDULED"
    case inProgress = "IN_PROGRESS"
    case closed = "CLOSED"
    case fixed = "FIXED"
    case duplicate = "DUPLICATE"
    case noFurtherAction = "NO_FURTHER_ACTION"
    case notCouncilsResponsibility = "NOT_COUNCILS_RESPONSIBILITY"
    case internalReferral = "INTERNAL_REFERRAL"
    case cancelled = "CANCELLED"

    init(of status: String, in project: some ProjectDetails) {
        let isOpen = project.open311Statuses(areOpen: true).contains(status)
        self =
            switch project.open311Meaning(of: status) {
            case .scheduled where isOpen: .actionScheduled
            case .cleaned: .fixed
            case .duplicate: .duplicate
            case .rejected: .noFurtherAction
            default: isOpen ? .open : .closed
            }
    }

    var meaning: StatusMeaning {
        switch self {
        case .open, .reopen, .forTriage, .investigating: .open
        case .actionScheduled, .inProgress: .scheduled
        case .closed, .fixed: .cleaned
        case .duplicate: .duplicate
        case .noFurtherAction, .notCouncilsResponsibility, .internalReferral, .cancelled: .rejected
        }
    }

    /// Whether it says only that a request is open or closed, as clients do with every comment.
    var isGeneral: Bool { self == .open || self == .closed }
}

extension ProjectDetails {
    /// Returns the statuses that Open311 shows as open, or as closed. Approved and rejected reports count as closed.
    func open311Statuses(areOpen: Bool) -> [String] {
        settings.statuses.filter {
            (settings.isOpen($0) && ![settings.review?.approved, settings.review?.rejected].contains($0)) == areOpen
        }
    }

    /// Returns a status's meaning, where a reviewer's rejection counts as `rejected`.
    func open311Meaning(of status: String) -> StatusMeaning {
        settings.isOpen(status) && status == settings.review?.rejected ? .rejected : settings.meaning(of: status)
    }
}
