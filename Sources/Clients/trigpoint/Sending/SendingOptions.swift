import CommandLineSupport
import TrigpointKit

// Options shared by the commands that send reports.
extension Option {
    static let project = Option("project", value: "SLUG", "The project to add them to.", .required)
    static let field = Option("field", value: "KEY=VALUE", "A form value for every report.", .repeated)
    static let patience = Option(
        "patience", value: "SECONDS", "How long to keep trying while nothing gets through.", default: "30")
}

extension Invocation {
    func sendOptions() throws -> Outbox.SendOptions {
        var options = Outbox.SendOptions()
        options.patience = try number(.patience, in: 0...86_400).map { .seconds($0) }
        (options.firstDelay, options.longestDelay) = (.milliseconds(250), .seconds(4))
        return options
    }

    func fields() throws -> [String: FieldValue] {
        var fields: [String: FieldValue] = [:]
        for text in values(.field) {
            guard case (let key, let value?) = text.splitAtEqualsSign(), !key.isEmpty else {
                throw usageError("--field must be KEY=VALUE, not “\(text)”")
            }
            guard fields.updateValue(.text(value), forKey: key) == nil else {
                throw usageError("give --field \(key) only once")
            }
        }
        return fields
    }
}
