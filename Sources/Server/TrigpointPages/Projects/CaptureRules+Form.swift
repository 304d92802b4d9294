import HTML
import TrigpointAPI
import TrigpointCommon

// The capture rules section of the settings form. Controls have the field names that the API's errors use.

extension CaptureRules {
    /// Reads the rules from the settings form. Returns nil if the form has no capture rules section.
    init?(_ form: Form) throws {
        guard form.values["capture.accuracy_m"] != nil else { return nil }
        let isTicked = { form[$0] == "true" }
        try self.init(
            accuracy: form.required("capture.accuracy_m"), isStrict: isTicked("capture.is_strict"),
            requiresStillness: isTicked("capture.requires_stillness"),
            sampleCount: isTicked("capture.averages")
                ? form.optional("capture.sample_count") ?? Self.usualSampleCount : nil,
            allowsManualPosition: isTicked("capture.allows_manual_position"))
    }

    var formValues: [String: String] {
        [
            "capture.accuracy_m": FieldValue.number(accuracy).description, "capture.is_strict": String(isStrict),
            "capture.requires_stillness": String(requiresStillness), "capture.averages": String(sampleCount != nil),
            "capture.sample_count": String(sampleCount ?? Self.usualSampleCount),
            "capture.allows_manual_position": String(allowsManualPosition),
        ]
    }
}

extension Form {
    @HTMLBuilder var captureRuleControls: HTML {
        let counts = CaptureRules.sampleCounts
        Tag.h2 { localized("Capture rules") }
        Tag.p("muted") { localized("The field app follows these. A photo that breaks them is kept, and marked.") }
        input(
            "capture.accuracy_m", localized("Accuracy in metres"),
            help: localized("The shutter waits for a fix this good."), .required())
        checkbox("capture.is_strict", localized("Keep the shutter locked without such a fix"))
        checkbox("capture.requires_stillness", localized("Require standing still, with a countdown"))
        checkbox("capture.averages", localized("Average the position over several fixes"))
        input(
            "capture.sample_count", localized("Fixes to average"),
            help: localized("From \(counts.lowerBound) to \(counts.upperBound). A phone gets about one a second."),
            .type("number")
        )
        checkbox("capture.allows_manual_position", localized("Let people correct the position by hand"))
    }
}
