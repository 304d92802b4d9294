import TrigpointAPI
import TrigpointCommon

extension ProjectEdit {
    /// Applies the edit, except for `requiredFields`, which changes the forms instead.
    func changes(to project: ProjectRecord) throws -> Changes<ProjectRecord> {
        var changes = Changes(to: project)
        changes.set(\.name, name.change, as: "name")
        changes.set(\.description, description.map(\.withUnixLineEnds).change, as: "description")
        changes.set(\.isPublic, isPublic.change, as: "is_public")
        changes.set(\.timeZone, timeZone.change, as: "time_zone")
        changes.set(\.settings.requiresTitle, requiresTitle.change, as: "requires_title")
        capture?.apply(to: &changes)
        changes.set(\.settings.shrinkToPx, shrinkToPx.map { $0 == 0 ? nil : $0 }.change, as: "shrink_to_px")
        changes.set(
            entriesOf: \.settings.featureFlags, to: try project.settings.featureFlags(after: features), as: "features")
        community?.apply(to: &changes)
        changes.set(\.settings.site, site.map { .set($0) } ?? .keep, as: "site")
        changes.set(\.settings.targets, targets.map { .set($0) } ?? .keep, as: "targets")
        changes.set(\.settings.retention, retention.map { .set($0) } ?? .keep, as: "retention")
        return changes
    }
}

extension CaptureEdit {
    fileprivate func apply(to changes: inout Changes<ProjectRecord>) {
        changes.set(\.settings.capture.accuracy, accuracy.change, as: "capture.accuracy_m")
        changes.set(\.settings.capture.isStrict, isStrict.change, as: "capture.is_strict")
        changes.set(\.settings.capture.requiresStillness, requiresStillness.change, as: "capture.requires_stillness")
        changes.set(\.settings.capture.sampleCount, sampleCount, as: "capture.sample_count")
        changes.set(
            \.settings.capture.allowsManualPosition, allowsManualPosition.change, as: "capture.allows_manual_position")
    }
}

extension CommunityEdit {
    fileprivate func apply(to changes: inout Changes<ProjectRecord>) {
        changes.set(\.community.feedOrder, feedOrder.change, as: "community.feed_order")
        changes.set(\.community.flagThreshold, flagThreshold.change, as: "community.flag_threshold")
        changes.set(\.community.roundingM, roundingM, as: "community.rounding_m")
        changes.set(\.community.opensOn, opensOn, as: "community.opens_on")
        changes.set(\.community.closesOn, closesOn, as: "community.closes_on")
        changes.set(\.community.entryLimit, entryLimit, as: "community.entry_limit")
    }
}
