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
        var permit: String?

        func bytes() throws -> Data {
            func part(_ name: String, _ bytes: Data) -> String {
                #"{"name":"\#(name)","sha256":"\#(DeviceCapture.hash(of: bytes))","byte_count":\#(bytes.count)}"#
            }
            let list = photos.enumerated().map { part("\($0).jpg", $1) }
            let voice = voiceNote.map { #","voice_note":\#(part("voice.webm", $0))"# } ?? ""
            let permit = permit.map { #","permit":"\#($0)""# } ?? ""
            let encoder = JSONEncoder()
            encoder.outputFormatting = .sortedKeys
            let draft = String(decoding: try encoder.encode(draft), as: UTF8.self)
            let line =
                #"{"project":"\#(project)","draft":\#(draft),"photos":[\#(list.joined(separator: ","))]\#(voice)\#(permit)}"#
            return Data((line + "\n").utf8) + photos.joined() + (voiceNote ?? Data())
        }
    }

    let user: User.ID
    var version = 1
    var entries: [Entry] = []
    /// The entries of version 2, which follow the reports.
    var paths: [Data] = []
    var answers: [Data] = []

    var header: Data {
        let counts = #","paths":\#(paths.count),"answers":\#(answers.count)"#
        let line = """
            {"format":"trigpoint-outbox","version":\(version),"user":{"id":"\(user)","name":"surveyor"},\
            "saved_at":"2026-05-31T15:00:00Z","reports":\(entries.count)\(version == 1 ? "" : counts)}
            """
        return Data((line + "\n").utf8)
    }

    func bytes() throws -> Data { try header + (entries.map { try $0.bytes() } + paths + answers).joined() }

    /// Adds a path of three points, and returns its id.
    mutating func addPath() -> WalkedPath.ID {
        let id = WalkedPath.ID()
        let points = [(52.0, 4.0), (52.001, 4.0), (52.001, 4.001)].enumerated().map {
            #"{"latitude":\#($1.0),"longitude":\#($1.1),"time":"2026-05-31T14:0\#($0):00Z"}"#
        }
        let file = Data(#"{"name":"Edge","points":[\#(points.joined(separator: ","))]}"#.utf8)
        let part = #"{"name":"path.json","sha256":"\#(DeviceCapture.hash(of: file))","byte_count":\#(file.count)}"#
        paths.append(Data((#"{"project":"demo","path":{"id":"\#(id)","file":\#(part)}}"# + "\n").utf8) + file)
        version = 2
        return id
    }

    mutating func addAnswer(to task: FieldTask.ID, note: String) {
        let step = #"{"id":"\#(TaskStep.ID())","step":"provide","text":"\#(note)"}"#
        let answer = #"{"task":"\#(task)","task_name":"Gate","is_draft":false,"step":\#(step)}"#
        answers.append(Data((#"{"project":"demo","answer":\#(answer)}"# + "\n").utf8))
        version = 2
    }

    mutating func addReport(photoCount: Int = 1, to project: Project, signedWith key: TestKey) throws {
        let photos = try (0..<photoCount).map { try TestPicture(seed: entries.count * 100 + $0).data() }
        let captures = try photos.map { try key.signed(.taken($0, in: project.id, by: user)) }
        entries.append(
            Entry(project: project.slug, draft: ReportDraft(id: Report.ID(), captures: captures), photos: photos))
    }
}
