import Foundation
import TrigpointAPI
import TrigpointCommon

// A control holds only text. Several choices are one to a line.

extension FormField {
    func text(of value: FieldValue?) -> String {
        switch value {
        case .list(let chosen) where kind == .choices: chosen.joined(separator: "\n")
        // Without an exponent, which nobody may type.
        case .number(let number): Decimal(string: number.description)?.description ?? number.description
        default: value?.description ?? ""
        }
    }

    /// Not yet read: that is left to `read`.
    func value(typed text: String) -> FieldValue {
        kind == .choices ? .list(text.filledLines) : .text(text.withUnixLineEnds)
    }

    /// The same kind of answer, asked for under another label and with no other rule than its list.
    func asking(_ label: String, help: String? = nil) -> FormField {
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

    /// What an automatic field is filled with.
    var source: String? {
        let sources: [Self: String] = [
            .position: "the report’s position", .heading: "the camera’s direction", .time: "when the photo was taken",
            .device: "the name of the phone or camera", .userName: "the author’s name",
            .userPhone: "the phone number in the author’s account",
        ]
        return sources[self].map { "Filled in with \($0)." }
    }
}
