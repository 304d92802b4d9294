import CommandLineSupport
import Foundation
import SystemSupport
import TrigpointCommon
import TrigpointKit
import ZIP

extension Invocation {
    /// Whether the operand is a project archive. Being a ZIP file is not enough, because an Excel workbook is one too.
    var operandIsArchive: Bool {
        // A truncated archive has no ZIP directory, but its first entry is still named project.sqlite.
        let start = (try? File(reading: operand).read(upTo: 44)) ?? []
        if start.starts(with: ZIPReader.signature), start.dropFirst(30).elementsEqual("project.sqlite".utf8) {
            return true
        }
        guard let zip = try? ZIPReader(path: operand, maxDirectoryBytes: MemoryLimit.bytes / 10) else { return false }
        while let entry = try? zip.nextEntry() { if entry.name == "project.sqlite" { return true } }
        return false
    }

    func importArchive() async throws {
        let outcome: RestoredProject
        do {
            outcome = try await client().upload(
                URL(filePath: operand), to: API.importArchive, Argument(.newSlug, self[.project]))
        } catch let error as ClientError {
            if case .unreachable = error {
                Terminal.note("If the server has the whole archive, it goes on by itself. See “Running changes” there.")
            }
            throw error
        }
        guard !isSet(.json) else { return Terminal.result(json: outcome) }
        Terminal.result(
            "Made the project \(outcome.project.slug), with \(outcome.reports.counting("report")).".printable)
        guard !outcome.newcomers.isEmpty else { return }
        Terminal.note(
            "These members are new here, and each needs a link from “trigpoint user reset”: \(outcome.newcomers.joined(separator: ", "))"
                .printable)
    }
}
