import Foundation
import TestPictures
import TestServer
import TrigpointKit

/// Builds an outbox file in the format that the field app saves.
struct SavedOutbox {
    struct Entry {
        let project: String
        var draft: ReportDraft
        var photos: [Data]
        var voiceNote: Data?

        func bytes() throws -> Data {
            func part(_ name: String, _ bytes: Data) -> String {
                #"{"name":"\#(name)","sha256":"\#(DeviceCapture.hash(of: bytes))","byte_count":\#(bytes.count)}"#
            }
            let list = photos.enumerated().map { part("\($0).jpg", $1) }
            let voice = voiceNote.map { #","voice_note":\#(part("voice.webm", $0))"# } ?? ""
            let encoder = JSONEncoder()
            encoder.outputFormatting = .sortedKeys
            let draft = String(decoding: try encoder.encode(draft), as: UTF8.self)
            let line =
                #"{"project":"\#(project)","draft":\#(draft),"photos":[\#(list.joined(separator: ","))]\#(voice)}"#
            return Data((line + "\n").utf8) + photos.joined() + (voiceNote ?? Data())
        }
    }

    let user: User.ID
    var version = 1
    var entries: [Entry] = []

    var header: Data {
        let line = """
            {"format":"trigpoint-outbox","version":\(version),"user":{"id":"\(user)","name":"surveyor"},\
            "saved_at":"2026-05-31T15:00:00Z","reports":\(entries.count)}
            """
        return Data((line + "\n").utf8)
    }

    func bytes() throws -> Data { try header + entries.map { try $0.bytes() }.joined() }

    mutating func addReport(photoCount: Int = 1, to project: Project, signedWith key: TestKey) throws {
        let photos = try (0..<photoCount).map { try TestPicture(seed: entries.count * 100 + $0).data() }
        let captures = try photos.map { try key.signed(.taken($0, in: project.id, by: user)) }
        entries.append(
            Entry(project: project.slug, draft: ReportDraft(id: Report.ID(), captures: captures), photos: photos))
    }
}
