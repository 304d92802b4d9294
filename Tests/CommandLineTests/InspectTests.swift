import Foundation
import TestPictures
import Testing

@Suite struct InspectTests {
    @Test func printsEveryKeyAndGoesOnAfterABadFile() async throws {
        let shell = try Shell()
        var picture = TestPicture()
        (picture.latitude, picture.longitude, picture.orientation) = (-18.5, -70.25, 6)
        (picture.takenLocal, picture.gpsTime) = ("2023:12:30 23:04:21", "2023:12:30 21:04:20")
        try shell.write(picture.data(), to: "photo.jpg")
        try shell.write(Data("text".utf8), to: "notes.txt")

        let result = try await shell.run("inspect", "notes.txt", "missing.jpg", "photo.jpg", "--json")
        let lines = try result.jsonLines()
        try #require(result.status == 1 && lines.count == 3)
        #expect(lines.prefix(2).allSatisfy { Set($0.keys) == ["file", "error"] })
        let photo = lines[2]
        #expect(
            Set(photo.keys) == [
                "file", "kind", "sha256", "width", "height", "latitude", "longitude", "altitude", "heading",
                "taken_local", "utc_offset", "gps_time", "gps_utc_offset", "make", "model", "format", "caption",
                "true_heading",
            ])
        #expect(photo["width"] as? Int == 48 && photo["latitude"] as? Double == -18.5)
        #expect(photo["utc_offset"] is NSNull && photo["gps_utc_offset"] as? String == "+02:00")

        let text = try await shell.run("inspect", "photo.jpg")
        #expect(text.status == 0 && text.output.contains("2023-12-30 23:04:21 +02:00 (from GPS time)"))
    }

    @Test(.enabled(if: Corpus.isPresent, "The corpus of real photos is not beside the repository."))
    func agreesWithTheCorpus() async throws {
        let (shell, expected) = (try Shell(), try Corpus.expectedPhotos().sorted { $0.key < $1.key })
        let paths = expected.map { Corpus.photosFolder.appending(path: $0.key).path }
        let result = try await shell.start(["inspect", "--json"] + paths).result()
        let lines = try result.jsonLines()
        try #require(result.status == 0 && lines.count == expected.count)

        for (line, (name, photo)) in zip(lines, expected) {
            #expect(line["sha256"] as? String == photo.sha256, "\(name)")
            #expect([line["width"], line["height"]] as? [Int] == [photo.uprightWidth, photo.uprightHeight], "\(name)")
            // The expectations know only DateTimeOriginal, and a picture without one may have a CreateDate.
            if photo.takenLocal != nil {
                #expect(line["taken_local"] as? String == photo.takenLocal, "\(name)")
                #expect(line["utc_offset"] as? String == photo.utcOffset, "\(name)")
            }
            for (key, value) in [("latitude", photo.latitude), ("longitude", photo.longitude)] {
                let wanted = photo.hasPosition ? value : nil
                #expect(abs((line[key] as? Double ?? 999) - (wanted ?? 999)) < 1e-5, "\(name) \(key)")
            }
        }
        withExtendedLifetime(shell) {}
    }
}
