import Formats
import Foundation
import TestPictures
import TestRandom
import TestServer
import Testing
import TrigpointAPI

struct VoiceNoteTests {
    @Test(arguments: [
        (TestRecording.webM(seconds: 600), "audio/webm"), (TestRecording.mp4(seconds: 600), "audio/mp4"),
        (TestRecording.mp4(seconds: 600, isFragmented: false), "audio/mp4"),
    ])
    func aRecordingIsStoredAsItWasMadeAndOnlyOnce(recording: Data, mediaType: String) async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            func put(_ bytes: Data) async throws -> TestClient.Reply {
                try await site.owner.send("PUT", "\(report.path)/voice-note", body: bytes)
            }
            let first = try await put(recording)
            let note: VoiceNote = try first.decoded()
            #expect(first.status == 201 && note.mediaType == mediaType && note.durationS == 600)
            #expect(try await put(recording).status == 200)
            let other = try await put(TestRecording.webM(seconds: 1))
            #expect(other.outcome == "409 limit_reached" && other.problem?.mayRetry == false)

            let stored: Report = try await site.owner.get(report.path).decoded()
            #expect(stored.voiceNote == note && stored.version == report.version)
            let played = try await site.owner.get(note.url)
            #expect(played.body == recording && played["Content-Type"] == mediaType)
            #expect(try await site.count("events WHERE action = 'report.voice_note_added'") == 1)
        }
    }

    @Test func aVoiceNoteCanBeUploadedByTusAndIsHiddenFromThePublic() async throws {
        try await Site.with(preset: "litter") { site in
            let report = try await site.owner.submit()
            let upload = secret(of: try await site.owner.upload(TestRecording.webM(seconds: 3)))
            let path = "\(report.path)/voice-note?upload="
            #expect(
                try await site.owner.send("PUT", path + "\(UploadID())").outcome == "422 upload_unavailable uploads")
            #expect(try await site.owner.send("PUT", path + upload).status == 201)
            #expect(try await site.owner.send("PUT", path + upload).status == 200)
            #expect(try await site.count("uploads") == 0)
            #expect(try await site.server.stranger.reports().map(\.voiceNote) == [nil])
        }
    }

    @Test func rangesAreAnswered() async throws {
        try await Site.with { site in
            let (recording, path) = (TestRecording.mp4(seconds: 2), "\(try await site.owner.submit().path)/voice-note")
            let note: VoiceNote = try await site.owner.send("PUT", path, body: recording).decoded()
            let size = recording.count
            let ranges: [String: Range<Int>] = [
                "0-1": 0..<2, "10-": 10..<size, "-5": size - 5..<size, "-99999": 0..<size,
                "3-99999999999999999999": 3..<size,
            ]
            for (asked, bytes) in ranges {
                let reply = try await site.owner.send("GET", path, headers: ["Range": "bytes=\(asked)"])
                #expect(reply.status == 206 && reply.body == recording[bytes], "\(asked)")
                #expect(reply["Content-Range"] == "bytes \(bytes.lowerBound)-\(bytes.upperBound - 1)/\(size)")
            }
            let others: [([String: String], Int)] = [
                (["Range": "bytes=\(size)-"], 416), (["Range": "bytes=-0"], 416), (["Range": "bytes=5-2"], 200),
                (["Range": "bytes=0-1,4-5"], 200), (["Range": "bytes=0-1", "If-Range": #""old""#], 200),
                (["Range": "bytes=0-1", "If-Range": #""\#(note.sha256)""#], 206),
            ]
            for (headers, status) in others {
                #expect(try await site.owner.send("GET", path, headers: headers).status == status, "\(headers)")
            }
        }
    }

    @Test func anInvalidRecordingIsRefusedWithTheCauseAndNotStored() async throws {
        try await Site.with { site in
            let path = "\(try await site.owner.submit().path)/voice-note"
            let cases = [
                (try photo(), "neither WebM nor MP4"), (Data(), "neither WebM nor MP4"),
                (TestRecording.webM(seconds: 5, codec: "V_VP8"), "Opus or AAC"),
                (TestRecording.mp4(seconds: 5, codec: "avc1"), "Opus or AAC"),
                (TestRecording.webM(seconds: 0), "no sound"),
                (TestRecording.webM(seconds: 606), "10 minutes"), (TestRecording.mp4(seconds: 606), "10 minutes"),
            ]
            for (bytes, cause) in cases {
                let problem = try await site.owner.send("PUT", path, body: bytes).problem
                #expect(problem?.detail.contains(cause) == true, "\(String(describing: problem))")
            }
            #expect(try await site.server.files(in: "originals").count == 1)
        }
    }

    @Test func damagedContainersAreReadOrRefused() {
        var random = SeededRandom(seed: 9)
        var readCount = 0
        for _ in 0..<2000 {
            var bytes = Array(random.pick([TestRecording.webM(seconds: 3), TestRecording.mp4(seconds: 3)]))
            for _ in 0..<3 { bytes[random.integer(in: 0...bytes.count - 1)] = random.pick([0, 1, 0x80, 0xFF]) }
            guard let recording = try? AudioRecording(bytes.dropLast(random.integer(in: 0...60))) else { continue }
            #expect(recording.seconds > 0 && recording.seconds.isFinite)
            readCount += 1
        }
        #expect((200..<2000).contains(readCount))
    }
}
