import Cryptography
import Database
import Formats
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore
import ZIP

/// The exports that include photo files.
struct PhotoExports: Sendable {
    let store: Store
    let pictures: Pictures
    let copier: PhotoCopier

    /// Writes a KMZ: a KML document and the previews of its photos.
    func writeKMZ(of layer: any Layer, in scope: ExportScope, to zip: ZIPStream, as caller: Caller) async throws {
        @Sendable func path(of photo: Photo) -> String { "files/\(photo.id).jpg" }
        var reports = layer as? ReportLayer
        reports?.picturePath = path
        try await zip.add("doc.kml") {
            try await (reports ?? layer).writeFile(with: KMLWriter(name: scope.title), to: $0)
        }
        guard reports != nil else { return }
        try await store.forEachReport(in: scope) { report in
            for photo in report.photos {
                do {
                    let permit = try await pictures.permit(
                        for: photo.id, size: .preview, in: scope.project.slug, as: caller)
                    try await zip.add(path(of: photo), copying: pictures.open(permit), compressing: false)
                } catch let problem as Problem where [.pictureUnreadable, .notFound].contains(problem.code) {
                    // Skip a photo that has no preview, or that was hidden during the export.
                }
            }
        }
    }

    /// Writes the original files, in folders by a field or by `status`, and `index.csv` with a row for each.
    ///
    /// - Parameter style: Writes copies in place of the originals. The index still has the originals' hashes.
    func writeFiles(
        of layer: ReportLayer, copiedAs style: CopyStyle?, inFoldersBy field: String?, usesSemicolons: Bool,
        to zip: ZIPStream
    ) async throws {
        let writer = CSVWriter(columns: try await ["file", "sha256"] + layer.columns(), usesSemicolons: usesSemicolons)
        let scratch = try await ScratchFolder(in: store.folder)
        let index = try await scratch.write("index") { append in
            try await append(Array(writer.opening.utf8))
            try await store.forEachReport(in: layer.scope) { report in
                let row = layer.table.feature(report)
                let files = try files(of: report, in: layer.scope, asCopies: style != nil, folderField: field)
                for (name, hash, photo) in files {
                    guard let style, let photo else {
                        try await zip.add(name, copying: store.files.open(.original(hash)))
                        continue
                    }
                    let copy = try await store.read {
                        try PhotoCopy(of: photo, in: report, style: style, access: layer.scope.access, $0)
                    }
                    do { try await zip.add(name, copying: copier.open(copy)) } catch let problem as Problem
                        where problem.code == .pictureUnreadable
                    {
                        try await zip.add("\(name).txt", Array(problem.detail.utf8))
                    }
                }
                let rows = files.map { name, hash, _ in
                    var own = row
                    own.values += [("file", .text(name)), ("sha256", .text(hash.description))]
                    return own
                }
                try await append(writer.bytes(of: rows.isEmpty ? [row] : rows))
            }
        }
        try await store.forEach(in: layer.scope.jobs) { job in
            for document in job.documents ?? [] {
                let name = "\(document.stem.asFileName ?? "document") \(document.id.description.suffix(12)).pdf"
                try await zip.add(
                    "documents of job \(job.number.asFileName ?? "")/\(name)",
                    copying: store.files.open(.original(document.digest)))
            }
        }
        try await zip.add("index.csv", copying: index, compressing: true)
    }

    /// Returns the report's files and their paths in the ZIP. Each name ends with part of an id, which makes it unique.
    private func files(
        of report: Report, in scope: ExportScope, asCopies: Bool, folderField: String?
    ) throws -> [(name: String, hash: SHA256Digest, photo: Photo?)] {
        let value = folderField.map { report.fields[$0]?.description ?? ($0 == "status" ? report.status : "") }
        let start = "\(value.map { $0.asFileName ?? "none" } ?? "photos")/\(report.localTime(in: scope.project).date)"
        func name(_ label: String?, _ id: some CustomStringConvertible, _ suffix: String) -> String {
            [start, label?.asFileName, "\(id.description.suffix(12)).\(suffix)"].compactMap(\.self).joined(
                separator: " ")
        }
        var files = scope.photos(of: report).compactMap { photo -> (String, SHA256Digest, Photo?)? in
            let stem = photo.sentFileName.map { String($0[..<($0.lastIndex(of: ".") ?? $0.endIndex)]) }
            return photo.sentFile.map { (name(stem, photo.id, asCopies ? "jpg" : $0.fileExtension), $0.hash, photo) }
        }
        if let note = report.voiceNote, let hash = SHA256Digest(note.sha256) {
            files.append((name("voice note", report.id, note.mediaType.contains("mp4") ? "m4a" : "webm"), hash, nil))
        }
        for document in report.documents ?? [] {
            files.append((name(document.stem, document.id, "pdf"), try document.digest, nil))
        }
        return files
    }
}

extension String {
    /// The string as a file or folder name that is valid on every system, or nil if nothing is left of it.
    var asFileName: String? {
        let kept = String(
            String.UnicodeScalarView(unicodeScalars.map { $0.isPartOfWord || $0.isOne(of: "-+,&()") ? $0 : " " }))
        // Trim twice, because truncating can leave a space at the end.
        let name = kept.asLine(maxLength: 50).asLine(maxLength: 50)
        let isDevice = name.lowercased().wholeMatch(of: /con|prn|aux|nul|(com|lpt)\d/) != nil
        return isDevice ? name + "_" : name.nonEmpty
    }
}
