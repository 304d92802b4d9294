import Cryptography
import Database
import HTTPServer
import TrigpointAPI

/// The protocol of the EGNSS4ALL apps. It carries no credential after the sign-in, so a phone's address is its secret.
enum NativeApps {
    static let address: PathTemplate = "/native/\(.secret)"
    static let call: PathTemplate = "\(prefix: address)/egnss4allservices/\(.script)"

    /// The body is held in memory, and the apps' photos have a few megabytes.
    static let maxBytes = 25_000_000

    /// Always 200, and with the members that iOS insists on even then: it crashes on anything else.
    fileprivate static let dialect = Dialect { problem, request in
        var members: [String: JSON] = ["status": "error", "error_msg": .string(problem.detail)]
        if request.path.contains("comm_unassigned") { members["photos_ids"] = [] }
        if request.path.contains("comm_get_photo") { members["photo"] = NativePhotos.placeholder }
        return (try? reply(members)) ?? Response(status: 500)
    }

    fileprivate static func reply(_ members: [String: JSON]) throws -> Response {
        try .json(
            members.merging(["status": "ok", "error_msg": .null]) { given, _ in given },
            mediaType: "application/json; charset=utf-8")
    }
}

/// One call, from a phone whose address is valid.
struct NativeCall: Sendable {
    let features: Features
    let form: NativeForm
    let project: Project
    let user: User
    let caller: Caller
    let limits: Limits

    /// The apps need a number, and file what they hold under it, so it is the same through every address.
    var userNumber: String { String((Int(user.id.description.prefix(7), radix: 16) ?? 0) + 1) }

    func read<Value: Sendable>(
        _ body: @escaping @Sendable (Connection, ProjectAccess) throws -> Value
    ) async throws -> Value {
        try await features.store.read { try body($0, $0.project(project.slug, for: caller, needing: .contributor)) }
    }

    fileprivate func signIn(through pass: Pass.ID) async throws -> JSON {
        let (store, login) = (features.store, (form["login"] ?? "").asLine(maxLength: 254))
        let named = try await store.read { try $0.user(login: login) }
        // Only the phone's own user, so that an address is no help in guessing the passwords of others.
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

    fileprivate func answer(to script: String) async throws -> JSON {
        guard form["user_id"] ?? userNumber == userNumber else {
            throw Problem.forbidden("This address belongs to another user.")
        }
        return switch script {
        case "comm_tasks.php": try await NativeTasks(call: self).list()
        case "comm_status.php", "comm_update.php": try await NativeTasks(call: self).changeStatus()
        case "comm_photo.php": try await NativePhotos(call: self).receive(form.json("photo", limits: limits))
        case "comm_unassigned.php": try await NativePhotos(call: self).unassigned()
        case "comm_get_photo.php": try await ["photo": NativePhotos(call: self).photo(form.required("photo_id"))]
        case "comm_task_photos.php": try await NativePhotos(call: self).photosOfTask()
        case "comm_path.php": try await NativeLand(call: self).receivePath()
        case "comm_get_paths.php": try await NativeLand(call: self).paths()
        case "comm_shapes.php": try await NativeLand(call: self).parcels()
        default: throw Problem.notFound("The protocol has no call \(script.quoted).")
        }
    }
}

extension Routes {
    mutating func addNativeApps(_ features: Features) {
        add(.post, NativeApps.call, in: NativeApps.dialect) { call in
            guard
                let bearer = try await features.passes.bearer(
                    of: Secret(presented: call.path(.secret)), .egnss4all, from: call.caller)
            else {
                throw Problem.forbidden(
                    "This address is mistyped or has been revoked. Ask an owner of the project for a new one.")
            }
            let project = try await features.store.read { db in
                try db.project(bearer.slug, for: bearer.caller, needing: .contributor, feature: .egnss4all).project
            }
            let script = try call.path(.script)
            guard bearer.hasSignedIn || script == "comm_login.php" else {
                throw Problem.forbidden("Log out, and log in again.")
            }
            let body = try await call.request.body.collect(upTo: bearer.hasSignedIn ? NativeApps.maxBytes : 10_000)
            let native = NativeCall(
                features: features, form: NativeForm(body, isAndroid: call.request.headers["Authorization"] != nil),
                project: project,
                user: try bearer.caller.signedIn(), caller: bearer.caller, limits: call.limits)
            return try await NativeApps.reply(
                (script == "comm_login.php" ? native.signIn(through: bearer.id) : native.answer(to: script)).members)
        }
    }
}

extension Parameter<String> {
    fileprivate static let script = Self("script", "Which call it is.")
}
