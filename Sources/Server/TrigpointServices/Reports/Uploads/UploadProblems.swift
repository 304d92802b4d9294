import TrigpointAPI
import TrigpointCommon

extension Problem {
    package static let tusVersionUnsupported = Problem(
        412, .tusVersionUnsupported, "Unsupported tus version", "Send the header “Tus-Resumable: \(Tus.version)”.")

    static let uploadOffsetMismatch = Problem(
        409, .uploadOffsetMismatch, "Wrong offset",
        "The upload is at another offset. Ask with HEAD, and go on from there.")

    static func uploadUnavailable(_ name: String) -> Problem {
        .init(
            422, .uploadUnavailable, "Upload unavailable",
            "The upload \(name.quoted) is unfinished, has expired or belongs to another report. Send the photo again.",
            field: "uploads")
    }
}
