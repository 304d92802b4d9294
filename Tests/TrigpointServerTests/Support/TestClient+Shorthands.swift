import Foundation
import TestServer
import Testing
import TrigpointAPI

extension TestClient.Reply {
    /// The status with the problem's code and field, if any: `422 invalid_field title`.
    var outcome: String {
        ["\(status)", problem?.code.description, problem?.field].compactMap(\.self).joined(separator: " ")
    }
}

extension TestClient {

    @discardableResult
    func call(_ method: String, _ path: String, _ json: String? = nil) async throws -> Reply {
        guard let json else { return try await send(method, path) }
        return try await send(method, path, headers: ["Content-Type": "application/json"], body: Data(json.utf8))
    }

    // MARK: Pages

    /// A client that acts as this user's browser, with a session cookie and the site's own `Origin`.
    var browser: TestClient {
        var browser = using(token: nil)
        browser.headers["Origin"] = server.absoluteString
        browser.headers["Cookie"] = token.map { "trigpoint_session=\($0)" }
        return browser
    }

    func postForm(_ path: String, _ form: String) async throws -> Reply {
        try await send(
            "POST", path, headers: ["Content-Type": "application/x-www-form-urlencoded"], body: Data(form.utf8))
    }

    func postFile(_ file: Data, as part: String = "file", to path: String) async throws -> Reply {
        let head = "--edge\r\nContent-Disposition: form-data; name=\"\(part)\"; filename=\"file\"\r\n\r\n"
        return try await send(
            "POST", path, headers: ["Content-Type": "multipart/form-data; boundary=edge"],
            body: Data(head.utf8) + file + Data("\r\n--edge--\r\n".utf8))
    }

    // MARK: Reports

    func post(_ draft: ReportDraft? = nil, _ photos: [Data]) async throws -> Reply {
        try await postReport(draft, photos: photos, to: "fields")
    }

    @discardableResult
    func submit(_ draft: ReportDraft? = nil, _ photos: [Data]? = nil) async throws -> Report {
        try await post(draft, photos ?? [photo()]).decoded()
    }

    func put(_ id: Report.ID, uploads: [String]) async throws -> Reply {
        try await send(
            API.putReport, ReportDraft(uploads: uploads), Argument(.project, "fields"),
            Argument(.report, id))
    }

    func refetch(_ report: Report) async throws -> Report { try await get(report.path).decoded() }

    func reports(_ query: String = "") async throws -> [Report] {
        try await get("\(project)/reports?\(query)").decoded(as: FeatureCollection<Report>.self).features
    }

    func clusters(_ query: String = "") async throws -> [ClusterProperties] {
        try await get("\(project)/clusters?\(query)").decoded(as: FeatureCollection<ClusterFeature>.self)
            .features.map(\.properties)
    }

    /// Returns every item of a list. It fetches one item per page, to exercise pagination.
    func items<Item: Codable & Hashable & Sendable>(_ type: Item.Type, at path: String) async throws -> [Item] {
        var (items, cursor) = ([Item](), String?.some(""))
        while let next = cursor {
            let page: Page<Item> = try await get("\(path)\(path.contains("?") ? "&" : "?")limit=1&cursor=\(next)")
                .decoded()
            (items, cursor) = (items + page.items, page.nextCursor)
        }
        return items
    }

    // MARK: Devices

    @discardableResult
    func enrol(_ key: TestKey) async throws -> Reply {
        try await send(
            API.enrolDevice, DeviceEnrolment(name: key.name, publicKey: key.publicKey), Argument(.project, "fields"))
    }

    // MARK: tus

    func tus(_ method: String, _ path: String, _ headers: [String: String] = [:], body: Data? = nil) async throws
        -> Reply
    {
        try await send(method, path, headers: ["Tus-Resumable": "1.0.0"].merging(headers) { $1 }, body: body)
    }

    func createUpload(length: Int) async throws -> Reply {
        try await tus("POST", "\(api)/uploads", ["Upload-Length": "\(length)"])
    }

    func beginUpload(length: Int) async throws -> String {
        let reply = try await createUpload(length: length)
        return try #require(reply["Location"], "\(reply.text)")
    }

    @discardableResult
    func append(_ bytes: Data, to upload: String, at offset: Int) async throws -> Reply {
        try await tus(
            "PATCH", upload, ["Content-Type": Tus.mediaType, "Upload-Offset": "\(offset)"], body: Data(bytes))
    }

    func offset(of upload: String) async throws -> Int? {
        try await tus("HEAD", upload)["Upload-Offset"].flatMap { Int($0) }
    }

    /// Uploads the bytes through tus, and returns the upload's URL.
    func upload(_ bytes: Data) async throws -> String {
        let upload = try await beginUpload(length: bytes.count)
        try #require(await append(bytes, to: upload, at: 0).status == 204)
        return upload
    }
}

/// Runs `work` `count` times concurrently, and returns the results in order of completion.
func concurrently<Value: Sendable>(_ count: Int, _ work: @escaping @Sendable () async throws -> Value) async throws
    -> [Value]
{
    try await withThrowingTaskGroup { group in
        for _ in 0..<count { group.addTask(operation: work) }
        return try await group.reduce(into: []) { $0.append($1) }
    }
}
