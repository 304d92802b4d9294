import Foundation
import HTTPServer

extension Response {
    /// - Parameter plainName: For clients that cannot take `name`, which may hold any text (RFC 6266).
    static func disposition(name: String, plainName: String) -> String {
        let safe = CharacterSet(charactersIn: "\u{0}"..."\u{7F}").intersection(.alphanumerics).union([".", "-", "_"])
        let escaped = name.addingPercentEncoding(withAllowedCharacters: safe) ?? plainName
        return "attachment; filename=\"\(plainName)\"; filename*=UTF-8''\(escaped)"
    }

    static func download(_ body: Body, mediaType: String, name: String, extension suffix: String) -> Response {
        let disposition = disposition(name: "\(name).\(suffix)", plainName: "trigpoint.\(suffix)")
        return Response(headers: ["Content-Type": mediaType, "Content-Disposition": disposition], body: body)
    }
}
