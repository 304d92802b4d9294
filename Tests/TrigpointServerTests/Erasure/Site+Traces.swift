import Database
import Foundation
import TestServer
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

extension Store {
    /// Returns the columns, as `table.column`, in which any row contains one of the texts, ignoring case.
    func columns(holding texts: [String]) async throws -> [String] {
        try await read { db in
            try Table.all.map(\.name).flatMap { table in
                try db.columns(of: table).filter { column in
                    let query = SQL(composed: #"SELECT CAST("\#(column)" AS TEXT) FROM \#(table.text)"#)
                    let values: [String] = try db.values(query, as: String?.self).map { $0?.lowercased() ?? "" }
                    return values.contains { value in texts.contains { value.contains($0.lowercased()) } }
                }.map { "\(table.text).\($0)" }
            }
        }
    }
}

extension Site {
    /// Returns the places that still contain one of the texts: tables, imported files, or anywhere in a new backup.
    func traces(of texts: [String]) async throws -> [String] {
        try await waitUntil { try await count("jobs WHERE kind NOT IN ('deliver_webhook', 'send_mail')") == 0 }
        var traces = try await store.columns(holding: texts)
        if try await server.files(in: "imports").contains(where: { texts.contains(where: $0.containsText) }) {
            traces.append("an imported file")
        }
        let (backup, restored) = (scratchPath("backup-\(UUID())"), scratchPath("restored-\(UUID())"))
        _ = try await Backup(path: backup).update(from: administration)
        for path in try FileManager.default.subpathsOfDirectory(atPath: backup) {
            let bytes = FileManager.default.contents(atPath: "\(backup)/\(path)") ?? Data()
            traces += texts.filter(bytes.containsText).map { "\($0) in the backup's \(path)" }
        }
        _ = try await Backup(path: backup).restore(to: restored)
        return try await traces
            + Administration(dataFolder: restored).store.columns(holding: texts).map { "backup: \($0)" }
    }
}
