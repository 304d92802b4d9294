import Cryptography
import Foundation
import TestServer
import Testing
import TrigpointAPI

struct VideoTests {
    @Test func aVideoIsStoredAsItWasSentAndItsPosterIsAnOrdinaryPhoto() async throws {
        let bytes = try await video(
            "-metadata location=+52.3700+004.8900/ -metadata creation_time=2024-07-01T10:00:00Z")
        try await Site.with { site in
            let (id, upload) = (Report.ID(), try await site.owner.upload(bytes))
            let first = try await site.owner.put(id, uploads: [upload])
            #expect(try await [first.status, site.owner.put(id, uploads: [upload]).status] == [201, 200])
            let report: Report = try first.decoded()
            let (poster, stored) = (report.photos[0], try #require(report.photos[0].video))
            #expect(
                report.position?.latitude == 52.37
                    && report.utcOffset.flatMap { report.takenLocal?.moment(at: $0) }
                        == Timestamp("2024-07-01T10:00:00Z")
            )
            #expect(
                stored.sha256 == SHA256Digest(of: bytes).description && stored.copyURL == nil && stored.durationS == 1)

            let still = try await site.owner.original(of: report)
            #expect(poster.mediaType == "image/jpeg" && poster.sha256 == SHA256Digest(of: still).description)
            #expect(try await JPEGHeader(site.owner.get(poster.thumbnailURL).body).width == 160)
            #expect(try await site.owner.get(stored.url).body == bytes)
            let part = try await site.owner.send("GET", stored.url, headers: ["Range": "bytes=100-"])
            #expect(part.status == 206 && part.body == bytes[100...] && part["Content-Type"] == "video/mp4")
            #expect(try await site.owner.send("GET", stored.url, headers: ["Range": "bytes=999999-"]).status == 416)
            let usage: ProjectStorage = try await site.owner.get("\(project)/storage").decoded()
            #expect(usage.storedBytes == bytes.count + still.count)
        }
    }

    @Test func aSignedVideoFollowsItsReportOnce() async throws {
        let bytes = try await video()
        try await Site.with { site in
            let phone = try await Phone(at: site)
            let report = try await phone.user.submit()
            let first = try await phone.user.addVideo(bytes, capture: phone.sign(bytes), to: report)
            #expect(try first.status == 201 && first.decoded(as: Photo.self).signature?.status == .valid)
            #expect(try await phone.user.addVideo(bytes, to: report).status == 200)
            #expect(try await phone.user.refetch(report).photos.map { $0.video != nil } == [false, true])
            #expect(try await site.count("uploads") == 0)

            try await site.owner.approve(report)
            #expect(try await phone.user.addVideo(video(seconds: 2), to: report).outcome == "409 locked")
            #expect(try await phone.user.addVideo(bytes, to: report).status == 200)
        }
    }

    @Test(arguments: [("webm", ""), ("mov", "-c:v libx265 -x265-params log-level=none -tag:v hvc1")])
    func whatSomeBrowsersCannotPlayGetsACopy(format: String, options: String) async throws {
        let bytes = try await video("-vf scale=1600:1200 -metadata title=Secret \(options)", seconds: 0.3, as: format)
        try await Site.with { site in
            let url = try #require(await site.owner.submit(nil, [bytes]).photos[0].video?.copyURL)
            try await site.finishJobs()
            let copy = try await site.owner.get(url).body
            let streams = try await examine(
                copy, with: "ffprobe -v error -of csv=p=0 -show_entries stream=codec_name,height FILE")
            #expect(streams.text == "h264,720\naac\n" && !copy.containsText("Secret"))

            // A restored backup has no copies.
            try await site.store.files.removeAll("pictures/")
            #expect(try await site.owner.get(url).outcome == "409 video_not_ready")
            try await site.finishJobs()
            #expect(try await site.owner.get(url).status == 200)
        }
    }

    @Test func damagedFilesAndPlaylistsAreRefused() async throws {
        let (indexFirst, indexLast, webM) = try await (
            video("-movflags +faststart", seconds: 3), video(), video(seconds: 3, as: "webm")
        )
        let sound = try await video("-vn")
        try await Site.with { site in
            let other = site.scratchPath("other.mp4")
            try indexLast.write(to: URL(filePath: other))
            defer { try? FileManager.default.removeItem(atPath: other) }
            let lists = [
                "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n\(other)\n#EXT-X-ENDLIST\n",
                "ffconcat version 1.0\nfile \(other)\n",
            ]
            for list in lists {
                #expect(try await site.owner.post(nil, [Data(list.utf8)]).outcome == "415 not_a_picture")
                #expect(
                    try await site.owner.post(nil, [indexLast.prefix(32) + Data(list.utf8)]).outcome
                        == "415 not_a_video")
            }
            for damaged in [
                indexFirst.prefix(indexFirst.count - 2000), indexLast.prefix(3000), webM.prefix(webM.count / 2), sound,
            ] {
                #expect(try await site.owner.post(nil, [damaged]).outcome == "415 not_a_video")
            }
            #expect(try await site.count("reports") == 0)
            #expect(try await site.server.files(in: "originals").isEmpty)
        }
    }

    @Test func limitsAreKept() async throws {
        let (short, long, endless) = try await (
            video(), video("-an", seconds: 8), video("-an -live 1", seconds: 30, as: "webm")
        )
        try await Site.with {
            ($0.limits.maxVideoSeconds, $0.limits.maxVideoBytes, $0.limits.maxPhotoBytes) = (2, 60_000, 10_000)
        } body: { site in
            #expect(try await site.owner.post(nil, [short.padded(to: 60_000)]).status == 201)
            #expect(try await site.owner.post(nil, [short.padded(to: 60_001)]).outcome == "413 video_too_large")
            for bytes in [long, endless] {
                #expect(try await site.owner.post(nil, [bytes]).outcome == "413 video_too_long")
            }

            func begin(_ length: Int) async throws -> TestClient.Reply {
                let name = "filename \(Data("walk.MOV".utf8).base64EncodedString())"
                return try await site.owner.tus(
                    "POST", "\(api)/uploads", ["Upload-Length": "\(length)", "Upload-Metadata": name])
            }
            #expect(try await begin(60_001).outcome == "413 video_too_large")
            // A video's name does not let a photo past its own limit.
            let upload = try #require(await begin(20_000)["Location"])
            _ = try await site.owner.append(photo().padded(to: 20_000), to: upload, at: 0)
            #expect(try await site.owner.put(Report.ID(), uploads: [upload]).outcome == "413 photo_too_large")
        }
    }

    @Test func thePublicGetsThePosterAloneAndCannotSendAVideo() async throws {
        let bytes = try await video()
        try await Site.nearby { site in
            #expect(try await site.owner.post(ReportDraft(title: "Leak"), [bytes]).outcome == "415 not_a_picture")
            try await site.patch(#"{"features":{"attachments":true}}"#)
            let report = try await site.owner.submit(ReportDraft(title: "Leak"), [bytes])
            try await site.owner.addDocument(pdf("Zanzibar"), to: report.path)
            let (guest, url) = (try await site.join("guest"), try #require(report.photos[0].video?.url))
            #expect(try await guest.post(ReportDraft(title: "Mine"), [bytes]).outcome == "415 not_a_picture")
            for outsider in [guest, site.server.stranger] {
                let seen = try await outsider.refetch(report)
                #expect(seen.photos.map(\.video) == [nil] && seen.documents == nil)
                #expect(try await outsider.get(seen.photos[0].previewURL).status == 200)
                for path in [url, url + "-copy"] { #expect(try await [401, 404].contains(outsider.get(path).status)) }
                #expect(try await outsider.reports("q=zanzibar").isEmpty)
                #expect(
                    try await !outsider.browser.get("/projects/fields/reports/\(report.id)").text.contains(
                        /<video|note\.pdf/))
            }
        }
    }

    @Test func aCopyHoldsNothingThatWasTrimmedOff() async throws {
        let trimmed = try await withFolder { folder in
            _ = try await examine(video("-g 100", seconds: 4), with: "ffmpeg -ss 3 -i FILE -c copy \(folder)/cut.mp4")
            return try Data(contentsOf: URL(filePath: "\(folder)/cut.mp4"))
        }
        func frames(in bytes: Data) async throws -> String {
            try await examine(
                bytes, with: "ffprobe -v error -select_streams v -of csv=p=0 -show_entries stream=nb_frames FILE"
            ).text
        }
        try await Site.with { site in
            _ = try await site.owner.addGallery("") { $0.showsVideos = true }
            let url = try #require(await site.owner.submit(nil, [trimmed]).photos[0].video?.url)
            try await site.finishJobs()
            #expect(
                try await [frames(in: trimmed), frames(in: site.owner.get(url + "-copy").body)] == ["40\n", "10\n"])
        }
    }

    @Test func aGalleryPlaysACopyWithNoMetadataOnlyIfAskedAndIfNothingIsHidden() async throws {
        let bytes = try await video(
            "-metadata location=+52.3700+004.8900/ -metadata title=Secret -metadata:s:v handler_name=Secret")
        try await Site.with(preset: "site") { site in
            let report = try await site.owner.submit(ReportDraft(fields: ["job_number": .text("1")]), [bytes])
            let (plain, playing) = try await (
                site.owner.addGallery(""), site.owner.addGallery("") { $0.showsVideos = true }
            )
            func play(_ gallery: ClientGallery) async throws -> TestClient.Reply {
                try await site.server.stranger.get("\(gallery.path)/photos/\(report.photos[0].id)/video")
            }
            #expect(try await play(playing).status == 404)
            try await site.owner.approve(report)
            #expect(try await play(plain).status == 404)
            try await site.finishJobs()
            let copy = try await play(playing).body
            let facts = try await examine(copy, with: "ffprobe -v error -show_format -show_streams FILE").text
            #expect(facts.contains("codec_name=aac") && !facts.contains(/TAG:(location|creation_time)/))
            #expect(!copy.containsText("Secret"))

            let blackout = #"{"blackouts":[{"x":0,"y":0,"width":0.5,"height":0.5}]}"#
            #expect(
                try await site.owner.call("PUT", "\(project)/photos/\(report.photos[0].id)/retouch", blackout).status
                    == 200)
            #expect(try await play(playing).status == 404)
        }
    }
}
