import HTML
import TrigpointAPI
import TrigpointCommon

/// The page that a reviewer returns to after a moderation decision.
enum RulingReturnPage: String {
    case report, queue, removed, releases

    var page: PathTemplate {
        switch self {
        case .report: Pages.report
        case .queue: Pages.moderation
        case .removed: Pages.removed
        case .releases: Pages.releases
        }
    }
}

/// Renders the moderation buttons for a report or one of its comments.
/// - Parameter isCase: Whether it is withheld or flagged, so that it can be published, kept or restored.
func rulingButtons(
    _ report: Report, comment: ReportComment?, in project: Project, isCase: Bool, from place: RulingReturnPage
) -> HTML {
    let state = comment == nil ? report.withheld : comment?.withheld
    let form = Form(values: ["from": place.rawValue, "comment": comment?.id.description ?? ""])
    return Tag.form("actions", .method("post"), .action(Pages.ruling.url(project, Argument(.report, report.id)))) {
        form.hidden("from")
        form.hidden("comment")
        if isCase {
            Tag.button("button", .name("action"), .value(Ruling.Action.restore.description)) {
                state == .pending ? localized("Publish") : state == nil ? localized("Keep") : localized("Restore")
            }
        }
        if state != .removed {
            // A form's first button is the one that Enter presses, so the reason is a text area.
            if comment == nil {
                Tag.textarea(
                    "removal-reason", .name("reason"), .placeholder(localized("Reason, for its author")),
                    .aria("label", localized("Reason for taking it down")), .maxLength(500))
            }
            Tag.button("button danger", .name("action"), .value(Ruling.Action.remove.description)) {
                localized("Take down")
            }
        }
    }
}

extension Withholding {
    var label: String {
        self == .pending
            ? localized("Waiting for approval")
            : self == .flagged ? localized("Hidden by flags") : localized("Taken down by a reviewer")
    }
}
