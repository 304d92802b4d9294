import Cryptography
import Foundation
import TestServer
import Testing

/// Imitates the EGNSS4ALL app for iOS. It decodes as strictly as the app, which would crash wherever this throws.
struct IPhone {
    struct Outcome: Decodable {
        let status: String
    }

    struct Login: Decodable {
        struct User: Decodable { let id, name, surname: String }
        let status: String
        let user: User?
    }

    struct Tasks: Decodable {
        struct Task: Decodable {
            let id, status, dateCreated, taskDueDate: String
            let name, text, textReturned, note, numberOfPhotos: String?
            let photosIds: [String]
        }
        let status: String
        let tasks: [Task]?
    }

    struct Unassigned: Decodable {
        let status: String
        let photosIds: [String]
    }

    struct Download: Decodable {
        struct Photo: Decodable {
            let lat, lng, photoHeading, created, osnmaValidated, validatedSats, photo, digest: String
            let note, provider: String?
        }
        let status: String
        let photo: Photo
    }

    let network: TestClient
    let address: String
    private(set) var userID = ""

    static func digest(of photo: Data, created: String, user: String) -> String {
        SHA256Digest(
            of: "bfb576892e43b763731a1596c428987893b2e76ce1be10f733_\(SHA256Digest(of: photo))_\(created)_\(user)"
        ).description
    }

    func call<Reply: Decodable>(_ script: String, _ body: String, as type: Reply.Type = Outcome.self) async throws
        -> Reply
    {
        var client = network
        client.headers["Content-Type"] = "application/x-www-form-urlencoded"
        let reply = try await client.send("POST", "\(address)/egnss4allservices/\(script).php", body: Data(body.utf8))
        #expect(reply.status == 200 && reply["Content-Type"] == "application/json; charset=utf-8")
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return try decoder.decode(type, from: reply.body)
    }

    mutating func logIn(_ name: String, password: String = TestServer.password) async throws -> Bool {
        let encoded = password.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? ""
        guard let user = try await call("comm_login", "login=\(name)&pswd=\(encoded)", as: Login.self).user else {
            return false
        }
        userID = String(try #require(Int32(user.id)))
        return true
    }

    func tasks() async throws -> [Tasks.Task] {
        let tasks = try await call("comm_tasks", "user_id=\(userID)", as: Tasks.self).tasks ?? []
        for task in tasks {
            _ = try #require(Int32(task.id))
            for date in [task.dateCreated, task.taskDueDate] {
                _ = try #require(date.wholeMatch(of: /\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/))
            }
        }
        return tasks
    }

    /// Uploads a photo. Like the app, it does not percent-encode the JSON's pluses, ampersands and escaped slashes.
    func send(
        _ photo: Data, task: String? = nil, note: String = "", digest: String? = nil,
        created: String = "2026-05-14 10:15:30"
    ) async throws -> Bool {
        let facts: [String: Any] = [
            "lat": 50.0871, "lng": 14.4208, "altitude": 201.5, "bearing": -1, "magnetic_azimuth": 118.2,
            "photo_heading": 118.2,
            "accuracy": 4.7, "orientation": 1, "pitch": 1.48, "roll": 0.02, "photo_angle": 84.8, "created": created,
            "note": note,
            "photo": photo.base64EncodedString(),
            "digest": digest ?? Self.digest(of: photo, created: created, user: userID),
            "validated": false, "id": "",
        ]
        let json = String(decoding: try JSONSerialization.data(withJSONObject: facts), as: UTF8.self)
        return try await call("comm_photo", "user_id=\(userID)\(task.map { "&task_id=\($0)" } ?? "")&photo=\(json)")
            .status == "ok"
    }

    func answer(task: String, note: String) async throws -> Bool {
        try await call("comm_status", "task_id=\(task)&status=data provided&note=\(note)").status == "ok"
    }

    func unassigned() async throws -> [String] {
        let reply = try await call("comm_unassigned", "user_id=\(userID)", as: Unassigned.self)
        try #require(reply.status != "ok" || !reply.photosIds.isEmpty)
        return reply.photosIds
    }

    func download(_ id: String) async throws -> Data? {
        let reply = try await call("comm_get_photo", "photo_id=\(id)", as: Download.self)
        let picture: Data = try #require(Data(base64Encoded: reply.photo.photo))
        return reply.status == "ok" ? picture : nil
    }
}
