import Database
import TrigpointAPI
import TrigpointStore

extension Connection {
    var catalogue: CatalogueQueries { CatalogueQueries(db: self) }
}

/// The queries that erase data from every table, following its rules in `Table.all`.
struct CatalogueQueries {
    let db: Connection

    /// Removes the remaining data of erased reports from every table.
    func removeLeftovers(of erased: ErasedReports, at now: Timestamp) throws {
        for table in Table.all.reversed() {
            guard let rows = table.leftovers(of: erased) else { continue }
            switch table.report {
            case .unaffected, .deleteIfUnused: break
            case .delete, .deleteRows: try db.run("DELETE FROM \(table.name) WHERE \(rows)")
            case .blank(let nulls, let values, _):
                let assignments: [SQL] = nulls.map { "\($0) = NULL" } + values.map { "\($0) = \($1)" }
                try db.run("UPDATE \(table.name) SET \(SQL.commaSeparated(assignments)) WHERE \(rows)")
            case .custom(_, let remove): try remove(db, rows, now)
            }
        }
        try db.jobs.enqueueUnlessWaiting(FinishErasure(project: erased.project), at: now)
    }

    func hasLeftovers(of erased: ErasedReports) throws -> Bool {
        try db.exists("SELECT 1 FROM reports WHERE key IN \(erased.keys)")
            && Table.all.contains { table in
                try table.leftovers(of: erased).map { try db.exists("SELECT 1 FROM \(table.name) WHERE \($0)") } == true
            }
    }

    /// Erases what the person sent, except for their reports. Erase those first, in batches.
    func eraseContributions(_ erasure: PersonErasure) throws {
        for table in Table.all.reversed() {
            for column in table.account {
                guard case .sent(let eraser) = column.rule else { continue }
                let rows = erasure.rows(of: table, by: column)
                if let eraser {
                    try eraser(db, rows, erasure)
                } else {
                    try db.run("DELETE FROM \(table.name) WHERE \(rows)")
                }
            }
        }
    }

    func deleteRows(ofAccount id: User.ID) throws {
        for table in Table.all.reversed() {
            for column in table.account {
                if case .account = column.rule { try db.run("DELETE FROM \(table.name) WHERE \(column.name) = \(id)") }
            }
        }
    }

    /// Replaces the person with `placeholder` in the remaining rows of these projects. Both may have the same id.
    func removeName(_ erasure: PersonErasure, giving placeholder: Person) throws {
        for table in Table.all.reversed() {
            for column in table.account {
                let rows = erasure.rows(of: table, by: column)
                switch column.rule {
                case .account: continue
                case .named(let first): try first?(db, rows, erasure)
                case .sent: break
                }
                guard placeholder.id != erasure.person.id else { continue }
                try db.run("UPDATE \(table.name) SET \(column.name) = \(placeholder.id) WHERE \(rows)")
            }
        }
        try db.webhooks.replaceInDeliveries(erasure.person, with: placeholder, inProjects: erasure.projects)
    }
}
