import Formats
import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Response {
    static func json(
        _ value: some Encodable, status: Int = 200, mediaType: String = "application/json"
    ) throws -> Response {
        Response(status: status, headers: ["Content-Type": mediaType], body: .data(Data(try value.fastJSONBytes())))
    }

    package static func jpeg(_ bytes: Data) -> Response {
        Response(headers: ["Content-Type": "image/jpeg"], body: .data(bytes))
    }

    package static func problem(_ problem: Problem) -> Response {
        (try? .json(problem, status: problem.status, mediaType: Problem.mediaType)) ?? Response(status: problem.status)
    }
}

extension Response {
    /// - Parameter plainName: An ASCII fallback for clients that cannot decode a Unicode `name` (RFC 6266).
    static func disposition(name: String, plainName: String) -> String {
        let safe = CharacterSet(charactersIn: "\u{0}"..."\u{7F}").intersection(.alphanumerics).union([".", "-", "_"])
        let escaped = name.addingPercentEncoding(withAllowedCharacters: safe) ?? plainName
        return "attachment; filename=\"\(plainName)\"; filename*=UTF-8''\(escaped)"
    }

    package init(_ download: Download) {
        let disposition = Self.disposition(
            name: "\(download.name).\(download.fileExtension)", plainName: "trigpoint.\(download.fileExtension)")
        let body: Body =
            switch download.content {
            case .text(let text): .data(Data(text.utf8))
            case .file(let file): .file(file)
            case .stream(let produce): .stream { stream in try await produce { try await stream.write($0) } }
            }
        self.init(headers: ["Content-Type": download.mediaType, "Content-Disposition": disposition], body: body)
    }
}
extension Response {
    /// The response with a CORS header, so that web maps on other sites can read it. They get only public data.
    var forAnyOrigin: Response {
        var response = self
        response.headers["Access-Control-Allow-Origin"] = "*"
        return response
    }
}
