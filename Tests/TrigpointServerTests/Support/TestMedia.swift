import Foundation
import TestServer
import Testing
import TrigpointAPI

/// Calls `body` with a new folder, which is deleted afterwards.
func withFolder<Value>(_ body: (String) async throws -> Value) async throws -> Value {
    let folder = FileManager.default.temporaryDirectory.appending(path: "trigpoint-\(UUID())")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    return try await body(folder.path)
}

/// Returns a small video with sound, whose left half is red and whose right half is blue.
///
/// - Parameter options: FFmpeg's options for the output, separated by spaces.
func video(_ options: String = "", seconds: Double = 1, as format: String = "mp4") async throws -> Data {
    try await withFolder { folder in
        let picture = "color=0xC03020:s=160x96:r=10:d=\(seconds),drawbox=x=80:w=80:c=0x2040C0:t=fill"
        let sources = ["-f", "lavfi", "-i", picture, "-f", "lavfi", "-i", "sine=d=\(seconds)"]
        let made = try await ExternalTool.run(
            ["ffmpeg", "-v", "error"] + sources + options.split(separator: " ").map(String.init)
                + ["-f", format, "\(folder)/video"])
        try #require(made.status == 0, "\(made.text)")
        return try Data(contentsOf: URL(filePath: "\(folder)/video"))
    }
}

/// Runs FFmpeg's program on some bytes, for which `FILE` stands.
func examine(_ bytes: Data, with command: String) async throws -> ExternalTool {
    try await withFolder { folder in
        try bytes.write(to: URL(filePath: "\(folder)/file"))
        return try await ExternalTool.run(
            command.split(separator: " ").map { $0.replacing("FILE", with: "\(folder)/file") }.map(String.init))
    }
}

/// Returns a PDF with one line of text on each page.
func pdf(_ pages: String...) -> Data {
    let kids = pages.indices.map { "\(4 + 2 * $0) 0 R" }.joined(separator: " ")
    var objects = [
        "<</Type/Catalog/Pages 2 0 R/OpenAction<</S/JavaScript/JS(app.alert\\(1\\))>>>>",
        "<</Type/Pages/Kids[\(kids)]/Count \(pages.count)>>", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for text in pages {
        let content = "BT /F 24 Tf 40 760 Td (\(text)) Tj ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents \(objects.count + 2) 0 R>>",
            "<</Length \(content.utf8.count)>>stream\n\(content)\nendstream",
        ]
    }
    var (file, index) = ("%PDF-1.4\n", "xref\n0 \(objects.count + 1)\n0000000000 65535 f \n")
    for (number, object) in objects.enumerated() {
        index += String(format: "%010d 00000 n \n", file.utf8.count)
        file += "\(number + 1) 0 obj\n\(object)\nendobj\n"
    }
    return Data(
        "\(file)\(index)trailer<</Size \(objects.count + 1)/Root 1 0 R>>\nstartxref\n\(file.utf8.count)\n%%EOF\n".utf8)
}

extension TestClient {
    func addVideo(_ bytes: Data, capture: SignedCapture? = nil, to report: Report) async throws -> Reply {
        let id = try #require(await UploadID(secret(of: upload(bytes))))
        return try await send(
            API.addVideo, VideoDraft(upload: id, capture: capture), Argument(.project, "fields"),
            Argument(.report, report.id))
    }

    /// - Parameter owner: The path of a report or a job.
    @discardableResult
    func addDocument(_ bytes: Data, named name: String = "note.pdf", to owner: String) async throws -> Reply {
        try await send("POST", "\(owner)/documents?name=\(name)", body: bytes)
    }
}
