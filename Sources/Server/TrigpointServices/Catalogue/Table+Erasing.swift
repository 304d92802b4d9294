import Database
import TrigpointAPI
import TrigpointStore

extension Connection {
    var catalogue: CatalogueQueries { CatalogueQueries(db: self) }
}

/// The queries for erasing from every table by its entry in `Table.all`.
struct CatalogueQueries {
    let db: Connection

    /// Removes from every table what it holds of reports that have been marked as erased.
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

    /// All but their reports, which are erased first and in batches.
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

    /// Makes the rows that still name the person in these projects name `standIn`, who may have the same id.
    func removeName(_ erasure: PersonErasure, giving standIn: Person) throws {
        for table in Table.all.reversed() {
            for column in table.account {
                let rows = erasure.rows(of: table, by: column)
                switch column.rule {
                case .account: continue
                case .named(let first): try first?(db, rows, erasure)
                case .sent: break
                }
                guard standIn.id != erasure.person.id else { continue }
                try db.run("UPDATE \(table.name) SET \(column.name) = \(standIn.id) WHERE \(rows)")
            }
        }
        try db.webhooks.replaceInDeliveries(erasure.person, with: standIn, inProjects: erasure.projects)
    }
}
