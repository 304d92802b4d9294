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
        switch self {
        case .text: localized("Text")
        case .longText: localized("Long text")
        case .number: localized("Numeric value")
        case .date: localized("Date")
        case .yesNo: localized("Yes or no")
        case .choice: localized("One choice")
        case .choices: localized("Several choices")
        case .position: localized("Position")
        case .heading: localized("Heading")
        case .time: localized("Time")
        case .device: localized("Device")
        case .userName: localized("User’s name")
        case .userPhone: localized("User’s phone")
        default: description.asLabel
        }
    }

    /// The help text that says what an automatic field is filled with. Nil for other kinds.
    var automaticValueHelp: String? {
        switch self {
        case .position: localized("Filled in with the report’s position.")
        case .heading: localized("Filled in with the camera’s direction.")
        case .time: localized("Filled in with when the photo was taken.")
        case .device: localized("Filled in with the name of the phone or camera.")
        case .userName: localized("Filled in with the author’s name.")
        case .userPhone: localized("Filled in with the phone number in the author’s account.")
        default: nil
        }
    }
}
