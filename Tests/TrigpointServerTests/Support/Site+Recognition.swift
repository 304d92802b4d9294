import Database
import Drawing
import Foundation
import Recognition
import TestServer
import TrigpointAPI
import TrigpointCommon

@testable import TrigpointServices
@testable import TrigpointStore

/// The small models, which `make test` fetches.
enum TestModels {
    static let folder = ModelFolder(
        path: URL(filePath: #filePath).appending(path: "../../../../.build/models").standardized.path)
    static let arePresent = folder.has(.detection)

    /// Gives a server a folder of its own, which is empty until `Site.installModels`.
    static func look(_ options: inout ServerOptions) {
        options.recognition = (
            options.imagingWorkerCommand + ["recognition"], ModelFolder(path: "\(options.dataFolder)-models")
        )
    }
}

/// Returns a small picture of a number plate.
func plate(_ text: String) throws -> Data {
    let sheet = Bitmap(width: 240, height: 160)
    Paragraph(text, TextStyle(size: 26, isBold: true, colour: Colour(0xFFFFFF)), width: 220, in: sheet).draw(
        x: 40, y: 90, in: sheet)
    return Data(try sheet.png())
}

extension Site {
    func installModels(damaging damaged: String? = nil) async throws {
        let folder = scratchPath("models")
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
        for file in ModelSet.detection.files {
            let path = "\(folder)/\(file.name)"
            unlink(path)
            if file.name == damaged {
                try Data(count: file.byteCount).write(to: URL(filePath: path))
            } else {
                symlink("\(TestModels.folder.path)/\(file.name)", path)
            }
        }
        try await waitUntil { services.models.has(.detection) }
    }

    func finishDetecting() async throws {
        try await waitUntil { try await count("photos_to_recognise WHERE step = 0") == 0 }
    }

    /// Gives each photo that has no vector this one.
    func describeAllPhotos(as direction: [Float] = [1]) async throws {
        let vector = PictureVector(direction + Array(repeating: 0, count: PictureVector.length - direction.count))
        try await store.write { db, _ in
            try db.run(
                """
                INSERT INTO picture_vectors (photo_id, project_key, report_key, suggestions, vector)
                SELECT photos.id, project_key, report_key, '{}', \(vector.base64)
                FROM photos JOIN reports ON reports.key = report_key WHERE TRUE ON CONFLICT DO NOTHING
                """)
            try db.run("DELETE FROM photos_to_recognise")
        }
    }
}

extension TestClient {
    /// Returns whether a picture is `blurred`, `covered` by a retouch or `plain`, or else the status.
    func look(at url: String) async throws -> String {
        let reply = try await get(url)
        guard let tag = reply["ETag"], reply.status == 200 else { return "\(reply.status)" }
        return tag.contains("blurred") ? "blurred" : tag.contains(/(preview|card|thumbnail)\w/) ? "covered" : "plain"
    }
}
