import Foundation
import SystemSupport

extension MediaTools {
    private static let pdfMemory = 400_000_000
    private static let maxTextBytes = 2_000_000

    public static func isPDF(leadingBytes: [UInt8]) -> Bool { leadingBytes.firstRange(of: Array("%PDF-".utf8)) != nil }

    public func pageCount(ofPDF path: String, in folder: String) async throws -> Int {
        let (isSuccess, log) = try await run(poppler("pdfinfo", [path], reading: path), in: folder)
        // The file's own title comes earlier, and can hold any text.
        guard isSuccess, let count = log.matches(of: /(?m)^Pages: +([0-9]{1,6})$/).last.flatMap({ Int($0.1) }),
            count > 0
        else { throw log.contains("Incorrect password") ? MediaError.unreadable("it needs a password") : .damaged }
        return count
    }

    /// Returns the text, as far as it can be read in 20 seconds and up to 2 MB. A scan has none.
    public func text(ofPDF path: String, in folder: String) async throws -> String {
        let output = "\(folder)/\(UUID()).txt"
        var work = poppler("pdftotext", ["-q", "-enc", "UTF-8", path, output], reading: path)
        (work.timeout, work.maxOutputBytes) = (.seconds(20), Self.maxTextBytes)
        do { _ = try await run(work, in: folder) } catch MediaError.unreadable {}
        guard try await size(of: output) > 0 else { return "" }
        return try await onDiskThread {
            String(decoding: try File(reading: output).read(upTo: Self.maxTextBytes), as: UTF8.self)
        }
    }

    /// Writes a page as a JPEG whose longer side has `side` pixels, and returns its path.
    public func picture(ofPage page: Int, inPDF path: String, side: Int, in folder: String) async throws -> String {
        let stem = "\(folder)/\(UUID())"
        let arguments = [
            "-q", "-f", "\(page)", "-l", "\(page)", "-singlefile", "-cropbox", "-scale-to", "\(side)", "-jpeg",
            "-jpegopt", "quality=80,optimize=y", path, stem,
        ]
        guard try await run(poppler("pdftoppm", arguments, reading: path), in: folder).isSuccess,
            try await size(of: stem + ".jpg") > 0
        else { throw MediaError.damaged }
        return stem + ".jpg"
    }

    private func poppler(_ program: String, _ arguments: [String], reading path: String) -> Run {
        Run(program: program, arguments: arguments, input: path, memory: Self.pdfMemory)
    }
}
