import Foundation
import TrigpointAPI
import TrigpointCommon

// Conversions between field values and the text of controls. Multiple choices are written one on each line.

extension FormField {
    func text(of value: FieldValue?) -> String {
        switch value {
        case .list(let chosen) where kind == .choices: chosen.joined(separator: "\n")
        // `Decimal` avoids an exponent, which is not accepted as input.
        case .number(let number): Decimal(string: number.description)?.description ?? number.description
        default: value?.description ?? ""
        }
    }

    /// Wraps typed text as a value. It is not parsed or validated here: `read` does that.
    func value(typed text: String) -> FieldValue {
        kind == .choices ? .list(text.nonEmptyLines) : .text(text.withUnixLineEnds)
    }

    /// Returns a field with the same key, kind and choices, but with another label and no other rules.
    func relabelled(_ label: String, help: String? = nil) -> FormField {
        FormField(key, kind, label: label, help: help, choices: choices, allowsOtherChoices: allowsOtherChoices)
    }
}

extension FormField.Kind {
    var label: String {
        let labels: [Self: String] = [
            .yesNo: "Yes or no", .choice: "One choice", .choices: "Several choices", .userName: "User’s name",
            .userPhone: "User’s phone",
        ]
        return labels[self] ?? description.asLabel
    }

    /// The help text that says what an automatic field is filled with. Nil for other kinds.
    var automaticValueHelp: String? {
        let sources: [Self: String] = [
            .position: "the report’s position", .heading: "the camera’s direction", .time: "when the photo was taken",
            .device: "the name of the phone or camera", .userName: "the author’s name",
            .userPhone: "the phone number in the author’s account",
        ]
        return sources[self].map { "Filled in with \($0)." }
    }
}
