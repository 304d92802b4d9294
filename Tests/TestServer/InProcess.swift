import Foundation
import HTTPBody
import HTTPServer
import Synchronization
import SystemSupport
import TrigpointServer

extension Application {
    /// Handles a request without the HTTP library, and collects the whole response.
    func reply(to method: String, _ url: URL, headers fields: [String: String], body: Data?) async throws
        -> TestClient.Reply
    {
        var headers: Headers = ["Host": "localhost"]
        for (name, value) in fields { headers[name] = value }
        let cookies = (headers["Cookie"] ?? "").split(separator: "; ").map { $0.pair(decoding: { String($0) }) }
        let request = Request(
            method: method, path: url.path(percentEncoded: false),
            query: Dictionary((url.query(percentEncoded: true) ?? "").formPairs) { first, _ in first },
            headers: headers,
            cookies: Dictionary(cookies) { first, _ in first }, peerAddress: "127.0.0.1",
            body: RequestBody(
                declaredLength: body?.count ?? 0,
                source: BodyInMemory(body ?? Data(), type: headers["Content-Type"] ?? "")))
        let response = await respond(to: request)
        let replyHeaders = Dictionary(response.headers.fields.map { ($0.name.lowercased(), $0.value) }) { $1 }
        return TestClient.Reply(status: response.status, body: try await response.body.collect(), headers: replyHeaders)
    }
}

private final class BodyInMemory: RequestBody.Source {
    private let bytes: Data
    private let type: String
    /// The pieces that have not been read yet, or nil before the first read.
    private let pieces = Mutex<ArraySlice<FormPiece>?>(nil)

    init(_ bytes: Data, type: String) { (self.bytes, self.type) = (bytes, type) }

    func nextPiece(as reading: RequestBody.ReadMode) -> FormPiece? {
        pieces.withLock { pieces in
            if pieces == nil {
                pieces = (reading == .form ? formPieces : bytes.isEmpty ? [] : [.bytes(Array(bytes))])[...]
            }
            return pieces?.popFirst()
        }
    }

    func abandon() { pieces.withLock { $0 = [] } }

    /// The body, parsed as a form. Only well-formed forms are supported, as `TestClient` sends them.
    private var formPieces: [FormPiece] {
        guard let boundary = type.firstMatch(of: /boundary=(.+)/)?.1 else {
            return String(decoding: bytes, as: UTF8.self).formPairs.flatMap {
                [.part(name: $0, fileName: nil), .bytes(Array($1.utf8))]
            }
        }
        return bytes.split(separator: Data("--\(boundary)".utf8)).flatMap { part -> [FormPiece] in
            guard let gap = part.range(of: Data("\r\n\r\n".utf8)) else { return [] }
            let head = String(decoding: part[..<gap.lowerBound], as: UTF8.self)
            let (name, fileName) = (
                head.firstMatch(of: /\sname="([^"]*)"/)?.1, head.firstMatch(of: /filename="([^"]*)"/)?.1
            )
            return [
                .part(name: String(name ?? ""), fileName: fileName.map(String.init)),
                .bytes(Array(part[gap.upperBound...].dropLast(2))),
            ]
        }
    }
}

extension Response.Body {
    fileprivate func collect() async throws -> Data {
        switch self {
        case .data(let data): return data
        case .file(let file): return Data(try file.read(upTo: file.size()))
        case .part(let range, let file): return Data(try file.read(upTo: range.count, at: range.lowerBound))
        case .stream(let produce):
            let collected = Mutex(Data())
            try await produce(
                ResponseStream { bytes in
                    collected.withLock { $0 += bytes }
                    return true
                })
            return collected.withLock { $0 }
        }
    }
}

extension StringProtocol where SubSequence == Substring {
    /// The names and values of a query or a URL-encoded form.
    fileprivate var formPairs: [(String, String)] {
        split(separator: "&").map { $0.pair { $0.replacing("+", with: " ").removingPercentEncoding ?? String($0) } }
    }

    fileprivate func pair(decoding decode: (Substring) -> String) -> (String, String) {
        (decode(prefix { $0 != "=" }), decode(drop { $0 != "=" }.dropFirst()))
    }
}
