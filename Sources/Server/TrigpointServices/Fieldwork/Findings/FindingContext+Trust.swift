import TrigpointAPI
import TrigpointCommon

extension FindingContext {
    /// Withholds "good" from a check that rests on editable data or on a wrong clock. Other outcomes stand, because
    /// nobody forges evidence against themselves.
    func qualified(_ finding: Finding) -> Finding {
        guard finding.outcome == .good else { return finding }
        let sources: [Source?] =
            switch finding.check {
            case .place: [capture.positionSource]
            case .direction: [capture.positionSource, capture.headingSource]
            case .dates, .clocks: [capture.timeSource]
            case .travel: [capture.positionSource, capture.timeSource]
            default: []
            }
        if sources.contains(where: { capture.method != .taken || $0 == .exif || $0 == .sidecar }) {
            return Finding(
                finding.check, .unknown, localized("\(finding.summary), by its metadata"),
                finding.reason + " " + localized("That rests on the file’s metadata, which anyone can edit."))
        }
        if !sources.isEmpty, photo.signature?.status != .valid {
            return Finding(
                finding.check, .unknown, localized("\(finding.summary), by an unverified record"),
                finding.reason + " " + localized("That rests on a record that no enrolled device vouches for."))
        }
        if [.dates, .travel].contains(finding.check), clocks.outcome.needsAttention {
            return Finding(
                finding.check, .unknown, localized("\(finding.summary), by a wrong clock"),
                finding.reason + " " + localized("That rests on the phone’s clock, which disagrees with another."))
        }
        return finding
    }
}
