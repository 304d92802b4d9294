import TrigpointAPI

/// Who is acting in a project.
enum Principal: Sendable {
    case user(User)
    case stranger
    /// The server itself, with an owner's permissions. The history names the user, if there is one.
    case system(onBehalfOf: User?)

    /// Treats a deactivated user as unauthenticated, even in work that is done for them outside a request.
    init(_ user: User?) { self = user.flatMap { $0.isDeactivated == true ? nil : .user($0) } ?? .stranger }

    /// The user who acts, or on whose behalf the server acts.
    var user: User? {
        switch self {
        case .user(let user): user
        case .stranger: nil
        case .system(let user): user
        }
    }

    /// Whether it acts as an owner of every project.
    var ownsEverything: Bool {
        switch self {
        case .user(let user): user.isAdmin
        case .stranger: false
        case .system: true
        }
    }
}
