import Foundation
import TrigpointAPI
import TrigpointCommon

extension ProjectRecord {
    package func validated() throws -> ProjectRecord {
        let isSlug =
            slug.utf8.count <= 63 && slug.wholeMatch(of: /[a-z0-9][a-z0-9_-]*/.matchingSemantics(.unicodeScalar)) != nil
        guard isSlug else {
            throw Problem.invalid("slug", "must be 1 to 63 lower-case letters, digits and hyphens, such as north-field")
        }
        // Check the characters first, because Foundation ignores everything after a NUL in a zone's name.
        let isZoneName =
            timeZone.wholeMatch(of: /[A-Za-z]+(\/[A-Za-z0-9_+-]+)+/.matchingSemantics(.unicodeScalar)) != nil
        guard timeZone == "UTC" || isZoneName && TimeZone(identifier: timeZone) != nil else {
            throw Problem.invalid("time_zone", "must be an IANA name such as Europe/Amsterdam")
        }
        guard settings.shrinkToPx.map((640...8000).contains) ?? true else {
            throw Problem.invalid("shrink_to_px", "must be from 640 to 8000, or 0 to send photos as they are")
        }
        try settings.capture.validate()
        try community.validate()
        try settings.site?.validate()
        try settings.targets?.validate()
        try settings.retention?.validate()
        var valid = self
        valid.name = try name.validLine("name", maxLength: 200, required: true)
        valid.description = try description.validText("description", maxLength: 2000)
        return valid
    }
}

extension CaptureRules {
    fileprivate func validate() throws(Problem) {
        let (accuracies, counts) = (Self.accuracies, Self.sampleCounts)
        guard accuracies.contains(accuracy) else {
            throw .invalid(
                "capture.accuracy_m", .mustBe(from: Int(accuracies.lowerBound), upTo: Int(accuracies.upperBound)))
        }
        guard sampleCount.map(counts.contains) ?? true else {
            throw .invalid("capture.sample_count", .mustBe(from: counts.lowerBound, upTo: counts.upperBound))
        }
    }
}

extension CommunitySettings {
    fileprivate func validate() throws(Problem) {
        try feedOrder.validate("community.feed_order")
        guard (1...1000).contains(flagThreshold) else {
            throw .invalid("community.flag_threshold", .mustBe(from: 1, upTo: 1000))
        }
        guard roundingM.map((10...100_000).contains) ?? true else {
            throw .invalid("community.rounding_m", .mustBe(from: 10, upTo: 100_000))
        }
        guard entryLimit.map((1...1000).contains) ?? true else {
            throw .invalid("community.entry_limit", .mustBe(from: 1, upTo: 1000))
        }
        if let opensOn, let closesOn, closesOn < opensOn {
            throw .invalid("community.closes_on", "must not be before the opening")
        }
    }
}
