import CommandLineSupport
import TrigpointKit

extension ProjectForms {
    /// Checks `--field` values before any photo is sent. A field may be named by its label, and in any letter case.
    ///
    /// The values are returned as they were typed, so that running a command again repeats the same submission.
    func validateFields(_ given: [String: FieldValue], form key: String?) throws -> [String: FieldValue] {
        guard let form = self[key] else {
            throw Failure("--form must be one of \(forms.map(\.key).joined(separator: ", ")).")
        }
        var values: [String: FieldValue] = [:]
        for (name, value) in given.sorted(by: { $0.key < $1.key }) {
            let field =
                form[name]
                ?? form.fields.first {
                    [$0.key.ignoringCaseAndSpacing, $0.title.ignoringCaseAndSpacing].contains(
                        name.ignoringCaseAndSpacing)
                }
            guard values.updateValue(value, forKey: field?.key ?? name) == nil else {
                throw Failure("give --field \(field?.key ?? name) only once.")
            }
            if field == nil, !form.fields.isEmpty {
                Terminal.note("The form has no field \(name). It is stored as an extra value.".printable)
            } else if field?.kind.isAutomatic == true {
                Terminal.note("\(name) is filled in automatically, so your value is not used.".printable)
            }
        }
        let messages = form.check(values, fillingDefaults: true).faults.map { fault in
            "\(fault.key) \(fault.complaint)."
                + (fault.complaint == .required ? " Add --field \(fault.key)=VALUE." : "")
        }
        guard messages.isEmpty else { throw Failure(messages.joined(separator: " ")) }
        return values
    }
}
