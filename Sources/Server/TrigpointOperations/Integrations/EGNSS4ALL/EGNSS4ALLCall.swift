import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// One request from a phone whose secret URL is valid.
struct EGNSS4ALLCall: Sendable {
    let store: Store
    let services: Services
    let form: EGNSS4ALLForm
    let project: ProjectRecord
    let user: User
    let caller: Caller
    let limits: Limits

    /// The user's id as the number that the apps need. They store their data under it, so it is the same for every URL.
    var userNumber: String { String((Int(user.id.description.prefix(7), radix: 16) ?? 0) + 1) }

    func read<Value: Sendable>(
        _ body: @escaping @Sendable (Connection, ProjectAccess) throws -> Value
    ) async throws -> Value {
        try await store.read { try body($0, $0.projects.find(project.slug, for: caller, needing: .contributor)) }
    }

    func signIn(through pass: Pass.ID) async throws -> JSON {
        let login = (form["login"] ?? "").asLine(maxLength: 254)
        let named = try await store.read { try $0.users.find(login: login) }
        // Accept only the URL's own user, so that the URL cannot be used to guess other users' passwords.
        guard
            try await store.verify(
                password: form["pswd"] ?? "", of: named?.id == user.id ? user : nil, login: user.name, from: caller)
        else {
            throw Problem.wrongLogin
        }
        try await store.write { try $0.run("UPDATE passes SET signed_in_at = \($1) WHERE id = \(pass)") }
        return [
            "user": [
                "id": .string(userNumber), "name": .string(user.name), "surname": "",
                "email": user.email.map(JSON.string),
            ]
        ]
    }

    func answer(to script: String) async throws -> JSON {
        guard form["user_id"] ?? userNumber == userNumber else {
            throw Problem.forbidden("This address belongs to another user.")
        }
        return switch script {
        case "comm_tasks.php": try await EGNSS4ALLTasks(call: self).list()
        case "comm_status.php", "comm_update.php": try await EGNSS4ALLTasks(call: self).changeStatus()
        case "comm_photo.php": try await EGNSS4ALLPhotos(call: self).receive(form.json("photo", limits: limits))
        case "comm_unassigned.php": try await EGNSS4ALLPhotos(call: self).unassigned()
        case "comm_get_photo.php": try await ["photo": EGNSS4ALLPhotos(call: self).photo(form.required("photo_id"))]
        case "comm_path.php": try await EGNSS4ALLPaths(call: self).receivePath()
        case "comm_get_paths.php": try await EGNSS4ALLPaths(call: self).paths()
        case "comm_shapes.php": try await EGNSS4ALLPaths(call: self).parcels()
        default: throw Problem.notFound("The protocol has no call \(script.quoted).")
        }
    }
}
