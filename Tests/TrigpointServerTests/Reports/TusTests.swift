import Cryptography
import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations

@Suite(.serialized) struct TusTests {
    private let tenBytes = Data(count: 10)

    @Test(arguments: ["closed", "silent"])
    func anUploadCutAtSixtyPercentResumesThere(link: String) async throws {
        try await Site.with { site in
            var random = SeededRandom(seed: 1)
            let bytes = try (photo() + random.bytes(8_000_000)).prefix(8_000_000)
            let upload = try await site.owner.beginUpload(length: bytes.count)
            for start in stride(from: 0, to: 4_000_000, by: 1_000_000) {
                try await site.owner.append(bytes[start..<start + 1_000_000], to: upload, at: start)
            }
            let connection = try await beginPatch(of: upload, at: 4_000_000, ["Content-Length": "1000000"], in: site)
            try await connection.send(bytes[4_000_000..<4_800_000])
            if link == "closed" {
                connection.hangUp()
                try await waitUntil { try await site.count("uploads WHERE received > 4000000") == 1 }
            } else {
                try await waitUntil {
                    try await site.server.files(in: "incoming").contains { $0.count == 800_000 }
                }
            }

            #expect(try await site.owner.offset(of: upload) == 4_800_000)
            #expect(try await connection.reply() == nil)
            try await site.owner.append(bytes[4_800_000...], to: upload, at: 4_800_000)
            let report: Report = try await site.owner.put(Report.ID(), uploads: [upload]).decoded()
            #expect(report.photos.map(\.sha256) == [SHA256Digest(of: bytes).description])
            #expect(try await site.server.files(in: "uploads").isEmpty)
        }
    }

    @Test func advertisesAndRequiresTusVersion1() async throws {
        try await Site.with { site in
            let options = try await site.server.stranger.send("OPTIONS", "\(api)/uploads")
            #expect(options["Tus-Version"] == "1.0.0" && options["Tus-Max-Size"] == "500000000")
            #expect(options["Tus-Extension"] == "creation,termination,expiration")
            for headers in [[:], ["Tus-Resumable": "0.2.2"]] {
                let reply = try await site.owner.send("POST", "\(api)/uploads", headers: headers)
                #expect(reply.status == 412 && reply["Tus-Version"] == "1.0.0" && reply["Tus-Resumable"] == "1.0.0")
            }
            for length in ["-1", "1.5", "ten", "+1"] {
                #expect(try await site.owner.tus("POST", "\(api)/uploads", ["Upload-Length": length]).status == 400)
            }
        }
    }

    @Test func keepsMetadataAndBytesOverARestart() async throws {
        try await Site.with { site in
            let (bytes, metadata) = (
                try photo(), "filename \(Data("dir/\u{0D4E}/é.jpg".utf8).base64EncodedString()),flag"
            )
            let created = try await site.owner.tus(
                "POST", "\(api)/uploads", ["Upload-Length": "\(bytes.count)", "Upload-Metadata": metadata])
            let upload = try #require(created["Location"])
            try await site.owner.append(bytes.prefix(100), to: upload, at: 0)
            try await site.server.restarted { _ in
                let status = try await site.owner.tus("HEAD", upload)
                #expect(status["Upload-Offset"] == "100" && status["Upload-Length"] == "\(bytes.count)")
                #expect(status["Upload-Metadata"] == metadata && status["Cache-Control"] == "no-store")
                #expect(status["Upload-Expires"]?.hasSuffix(" GMT") == true)
                try await site.owner.append(bytes.dropFirst(100), to: upload, at: 100)
                let report: Report = try await site.owner.put(Report.ID(), uploads: [upload]).decoded()
                #expect(report.photos.map(\.fileName) == ["é.jpg"])
            }
        }
    }

    @Test func aPatchWithAWrongOffsetSizeOrTypeChangesNothing() async throws {
        try await Site.with { site in
            let upload = try await site.owner.beginUpload(length: 15)
            #expect(try await site.owner.append(tenBytes, to: upload, at: 0)["Upload-Offset"] == "10")
            for offset in [0, 11, .max] {
                #expect(try await site.owner.append(Data([1]), to: upload, at: offset).status == 409)
            }
            #expect(try await site.owner.append(Data(count: 6), to: upload, at: 10).status == 413)
            #expect(try await site.owner.tus("PATCH", upload, ["Upload-Offset": "10"], body: Data([1])).status == 415)

            let chunked = try await beginPatch(of: upload, at: 10, ["Transfer-Encoding": "chunked"], in: site)
            try await chunked.send("6\r\nsix..!\r\n0\r\n\r\n".utf8)
            #expect(try await chunked.reply()?.status == 413)
            #expect(try await site.owner.offset(of: upload) == 10)
        }
    }

    @Test func anUploadEndsWhenCancelledOrLeftForADay() async throws {
        try await Site.with { site in
            let (cancelled, left) = try await (site.owner.upload(tenBytes), site.owner.upload(photo()))
            let continued = try await site.owner.beginUpload(length: 20)
            #expect(try await site.owner.tus("POST", cancelled, ["X-HTTP-Method-Override": "DELETE"]).status == 204)
            #expect(try await site.owner.tus("HEAD", cancelled).status == 404)

            site.server.advanceClock(by: .hours(23))
            try await site.owner.append(tenBytes, to: continued, at: 0)
            site.server.advanceClock(by: .hours(2))
            #expect(try await site.owner.tus("HEAD", left).status == 404)
            #expect(try await site.owner.put(Report.ID(), uploads: [left]).status == 422)
            try await site.operations.housekeeping.sweep()
            #expect(try await site.server.files(in: "uploads").count == 1)
            #expect(try await site.owner.offset(of: continued) == 10)
        }
    }

    @Test func anUploadServesOneReportOfItsSender() async throws {
        try await Site.with { site in
            let author = try await site.addMember(.contributor)
            let upload = try await author.upload(photo())
            #expect(
                try await site.owner.put(Report.ID(), uploads: [upload]).outcome == "422 upload_unavailable uploads")
            #expect(
                try await author.put(Report.ID(), uploads: [upload, upload]).outcome == "422 invalid_field uploads")
            #expect(try await author.put(Report.ID(), uploads: [upload]).outcome == "201")
            #expect(try await author.put(Report.ID(), uploads: [upload]).outcome == "422 upload_unavailable uploads")
        }
    }

    private func beginPatch(of upload: String, at offset: Int, _ framing: [String: String], in site: Site) async throws
        -> RawConnection
    {
        let headers = [
            "Authorization": "Bearer \(site.owner.token ?? "")", "Tus-Resumable": "1.0.0",
            "Content-Type": Tus.mediaType, "Upload-Offset": "\(offset)",
        ]
        let connection = try site.server.connect()
        try await connection.sendHead("PATCH", upload, headers.merging(framing) { $1 })
        return connection
    }
}
