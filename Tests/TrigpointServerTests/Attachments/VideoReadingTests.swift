import Foundation
import Subprocess
import SystemSupport
import TestPictures
import TestRandom
import TestServer
import Testing
import TrigpointCore

@testable import Media

struct VideoReadingTests {
    private struct Expected: Decodable {
        let latitude, longitude, durationS: Double
        let rotation: Int
        let creationDate: String?
    }

    private func read(_ bytes: Data) async throws -> (info: VideoInfo, poster: Data) {
        try await withFolder { folder in
            let path = "\(folder)/video"
            try bytes.write(to: URL(filePath: path))
            let format = try #require(VideoFormat(leadingBytes: Array(bytes.prefix(64))))
            let info = try await MediaTools().inspect(video: path, format, in: folder)
            return (info, try await Data(contentsOf: URL(filePath: MediaTools().poster(of: path, info, in: folder))))
        }
    }

    /// Returns the colours of a JPEG's quarters, row by row.
    private func quarters(of jpeg: Data) async throws -> [[Int]] {
        let pixels = try await examine(
            jpeg, with: "ffmpeg -v error -f jpeg_pipe -i FILE -vf format=rgb24,scale=2:2:flags=neighbor -f rawvideo -"
        ).output.map(Int.init)
        return stride(from: 0, to: pixels.count, by: 3).map { Array(pixels[$0..<$0 + 3]) }
    }

    @Test(.enabled(if: Corpus.isPresent)) func phonesVideosAreReadAsExifToolReadsThem() async throws {
        let folder = Corpus.photosFolder.appending(path: "../videos").standardizedFileURL
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let all = try decoder.decode(
            [String: Expected].self, from: Data(contentsOf: folder.appending(path: "expected.json")))
        for (name, expected) in all {
            let (info, poster) = try await read(Data(contentsOf: folder.appending(path: name)))
            #expect([info.metadata.latitude, info.metadata.longitude] == [expected.latitude, expected.longitude])
            #expect(abs(info.seconds - expected.durationS) < 0.001 && info.rotation == expected.rotation, "\(name)")
            let taken = info.metadata.takenLocal.map { $0.replacing("-", with: ":").replacing("T", with: " ") }
            #expect(taken.map { $0 + (info.metadata.utcOffset ?? "") } == expected.creationDate, "\(name)")
            let header = try JPEGHeader(poster)
            #expect((header.width, header.height) == (info.width, info.height), "\(name)")
            #expect(info.playsEverywhere == name.contains("-6."), "\(name)")
        }
    }

    @Test(arguments: [
        "",
        "-vf scale=out_color_matrix=bt709 -colorspace bt709",
        "-vf scale=out_range=pc -pix_fmt yuvj420p",
        "-vf zscale=min=bt470bg:tin=bt709:pin=bt709:m=bt709:t=bt709:p=smpte432 -color_primaries smpte432 -colorspace bt709",
    ])
    func aPosterHasTheVideosColours(options: String) async throws {
        let colours = try await quarters(of: read(video(options)).poster)
        for (found, expected) in zip(colours.joined(), [0xC0, 0x30, 0x20, 0x20, 0x40, 0xC0]) {
            #expect(abs(found - expected) <= 8, "\(colours)")
        }
    }

    @Test(arguments: ["arib-std-b67", "smpte2084"])
    func anHDRPosterIsNotWashedOut(transfer: String) async throws {
        let convert =
            "zscale=min=bt470bg:tin=bt709:pin=bt709:m=bt2020nc:t=\(transfer):p=bt2020:npl=400,format=yuv420p10le"
        let (info, poster) = try await read(
            video("-vf \(convert) -colorspace bt2020nc -color_trc \(transfer) -color_primaries bt2020"))
        let red = try await quarters(of: poster)[0]
        #expect(!info.playsEverywhere && red[0] > 150 && red[0] > 3 * red[1], "\(red)")
    }

    @Test func aTurnedVideoGetsAnUprightPoster() async throws {
        // FFmpeg writes a rotation only into a stream that it copies.
        let turned = try await examine(
            video(), with: "ffmpeg -v error -i FILE -c copy -metadata:s:v rotate=270 -movflags frag_keyframe -f mp4 -")
        let (info, poster) = try await read(turned.output)
        #expect((info.width, info.height, info.rotation) == (96, 160, 90))
        #expect(try await quarters(of: poster).map { $0[0] > $0[2] } == [true, true, false, false])
    }

    @Test func timesAreReadAsEachPhoneWritesThem() async throws {
        func facts(_ tags: String...) async throws -> VideoInfo {
            try await read(video("-movflags use_metadata_tags" + tags.map { " -metadata \($0)" }.joined(), seconds: 3))
                .info
        }
        let closed = "creation_time=2024-02-09T20:23:48Z"
        #expect(try await facts(closed, "com.android.version=14").startedAt == Timestamp("2024-02-09T20:23:45Z"))
        let samsung = try await facts(closed, "com.android.version=14", "com.samsung.android.utc_offset=+0900").metadata
        #expect(samsung.takenLocal == "2024-02-10T05:23:45" && samsung.utcOffset == "+09:00")
        let apple = try await facts(closed, "com.apple.quicktime.creationdate=2020-01-02T03:04:05-0330").metadata
        #expect(apple.takenLocal == "2020-01-02T03:04:05" && apple.utcOffset == "-03:30")
        let blank = try await facts("creation_time=1970-01-01T00:00:01Z", "location=+00.0000+000.0000/")
        #expect(blank.startedAt == nil && blank.metadata.latitude == nil)
    }

    @Test func positionsAreReadInEachOfTheirForms() throws {
        var random = SeededRandom(seed: 26)
        for _ in 0..<300 {
            let (north, east) = (
                Int.random(in: -323_999...323_999, using: &random), Int.random(in: -647_999...647_999, using: &random)
            )
            let forms: [(Int, Int) -> String] = [
                { String(format: "%0\($1 + 7).6f", Double($0) / 3600) },
                { String(format: "%0\($1)d%07.4f", $0 / 3600, Double($0 % 3600) / 60) },
                { String(format: "%0\($1)d%02d%02d", $0 / 3600, $0 % 3600 / 60, $0 % 60) },
            ]
            for form in forms {
                let text =
                    "\(north < 0 ? "-" : "+")\(form(abs(north), 2))\(east < 0 ? "-" : "+")\(form(abs(east), 3))-3.5/"
                let place = try #require(ISO6709(text))
                #expect(
                    abs(place.latitude * 3600 - Double(north)) < 0.01
                        && abs(place.longitude * 3600 - Double(east)) < 0.01)
                #expect(place.altitude == -3.5)
            }
        }
        #expect(["", "+1", "+1.2.3+4/", "north", "+123+004/"].compactMap(ISO6709.init).isEmpty)
    }

    @Test(arguments: [
        ("webm", "-live 1 -cluster_time_limit 500"), ("mp4", "-g 5 -movflags frag_keyframe+empty_moov"),
    ])
    func aRecordingThatBreaksOffIsReadAsFarAsItGoes(format: String, options: String) async throws {
        let whole = try await video(options, seconds: 10, as: format)
        #expect(try await abs(read(whole).info.seconds - 10) < 0.4)
        #expect(try await (3...8).contains(read(whole.prefix(whole.count * 6 / 10)).info.seconds))
    }

    @Test(.enabled(if: Confinement.coversFiles)) func aConfinedProgramOpensOnlyItsOwnFile() async throws {
        try await withFolder { secrets in
            try await withFolder { folder in
                for name in ["given", "other"] { try Data(name.utf8).write(to: URL(filePath: "\(secrets)/\(name)")) }
                func run(_ program: String, _ arguments: String...) async throws -> (isSuccess: Bool, log: String) {
                    try await MediaTools().run(
                        .init(program: program, arguments: arguments, input: "\(secrets)/given", memory: 100_000_000),
                        in: folder)
                }
                #expect(try await run("cat", "\(secrets)/given") == (true, "given"))
                #expect(try await run("cp", "\(secrets)/given", "\(folder)/copy").isSuccess)
                #expect(try await run("cat", "\(secrets)/other").log.contains("Permission denied"))
                #expect(try await run("cp", "\(folder)/copy", "\(secrets)/given").log.contains("Permission denied"))
                // The server's own threads stay free.
                #expect(try await onDiskThread { try File(reading: "\(secrets)/other").size() } == 5)
            }
        }
    }

    @Test func aProgramIsEndedAtItsDeadline() async throws {
        let run = MediaTools.Run(
            program: "sleep", arguments: ["600"], input: "/dev/null", memory: 100_000_000, timeout: .milliseconds(50))
        await #expect(throws: MediaError.unreadable("it takes too long to read")) {
            try await withFolder { try await MediaTools().run(run, in: $0) }
        }
    }
}
