import TrigpointKit

/// An error that the command prints for the user: some or all of the work could not be done.
struct Failure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }

    init(explaining error: any Error) {
        if (error as? Problem)?.code == .signInRequired {
            description = "the server does not accept the token. Run “trigpoint login”, or give another with --token."
        } else {
            description = String(describing: error)
        }
    }
}
