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
    }

    func hasLeftovers(of erased: ErasedReports) throws -> Bool {
        try db.exists("SELECT 1 FROM reports WHERE key IN \(erased.keys)")
            && Table.all.contains { table in
                try table.leftovers(of: erased).map { try db.exists("SELECT 1 FROM \(table.name) WHERE \($0)") } == true
            }
    }

    /// Erases some of what the person has sent to a table. Returns false if nothing was left.
    func eraseSome(_ limit: Int, of table: Table, sentIn column: PersonColumn, _ erasure: PersonErasure) throws -> Bool
    {
        guard case .sent(let isUnerased, let eraser) = column.rule else { return false }
        let all: SQL = "\(erasure.rows(of: table, by: column)) AND \(isUnerased(erasure))"
        guard try db.exists("SELECT 1 FROM \(table.name) WHERE \(all)") else { return false }
        let rows = table.firstRows(limit, where: all)
        if let eraser {
            try eraser(db, rows, erasure)
        } else {
            try db.run("DELETE FROM \(table.name) WHERE \(rows)")
        }
        return true
    }

    func deleteRows(ofAccount id: User.ID) throws {
        for table in Table.all.reversed() {
            for column in table.account {
                if case .account = column.rule { try db.run("DELETE FROM \(table.name) WHERE \(column.name) = \(id)") }
            }
        }
    }

    /// Replaces the person with `placeholder` in some rows. Both may have the same id. Returns false if none was left.
    func renameSome(
        _ limit: Int, of table: Table, in column: PersonColumn, _ erasure: PersonErasure, giving placeholder: Person
    ) throws -> Bool {
        let all = erasure.rows(of: table, by: column)
        switch column.rule {
        case .account, .derived: return false
        case .named(let first): try first?(db, all, erasure)
        case .sent: break
        }
        guard placeholder.id != erasure.person.id else { return false }
        let rows = table.firstRows(limit, where: all)
        return try db.run("UPDATE \(table.name) SET \(column.name) = \(placeholder.id) WHERE \(rows)") > 0
    }
}
