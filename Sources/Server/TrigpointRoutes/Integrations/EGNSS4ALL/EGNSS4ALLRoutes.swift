import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations

extension EGNSS4ALL {
    static let path: PathTemplate = "\(prefix: Pages.egnss4all)/egnss4allservices/\(.script)"

    /// Errors have status 200 and the members that the iOS app always expects, because it crashes on anything else.
    fileprivate static let adapter = ProtocolAdapter { problem, request in
        var members: [String: JSON] = ["status": "error", "error_msg": .string(problem.detail)]
        if request.path.contains("comm_unassigned") { members["photos_ids"] = [] }
        if request.path.contains("comm_get_photo") { members["photo"] = EGNSS4ALLPhotos.placeholder }
        return (try? reply(members)) ?? Response(status: 500)
    }

    fileprivate static func reply(_ members: [String: JSON]) throws -> Response {
        try .json(
            members.merging(["status": "ok", "error_msg": .null]) { given, _ in given },
            mediaType: "application/json; charset=utf-8")
    }

}

extension Routes {
    mutating func addEGNSS4ALL(_ apps: EGNSS4ALL) {
        add(.post, EGNSS4ALL.path, in: EGNSS4ALL.adapter) { context in
            let reply = try await apps.answer(
                context.path(.script), body: context.request.body,
                isAndroid: context.request.headers["Authorization"] != nil,
                secret: context.path(.secret), from: context.caller)
            return try EGNSS4ALL.reply(reply.members)
        }
    }
}

extension Parameter<String> {
    fileprivate static let script = Self("script", "Which call it is.")
}
