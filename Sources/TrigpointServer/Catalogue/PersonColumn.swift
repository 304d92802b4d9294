import Database
import TrigpointAPI

/// Whose contributions are to be erased, and where.
struct PersonErasure: Sendable {
    let person: Person
    /// A bracketed query for the projects' keys.
    let projects: SQL
    /// Whether what was sent for a task goes too. Only an owner can ask for that.
    let includesTaskAnswers: Bool
    let now: Timestamp

    fileprivate func rows(of table: Table, by column: PersonColumn) -> SQL {
        "\(column.name) = \(person.id) AND \(column.condition) AND \(table.projectOfRow) IN \(projects)"
    }
}

/// A column that names a user, with what deleting that account does to its rows.
struct PersonColumn: Sendable {
    typealias Eraser = @Sendable (Connection, _ rows: SQL, PersonErasure) throws -> Void

    fileprivate enum Rule: Sendable {
        case account
        case sent(Eraser?)
        case named(first: Eraser?)
    }

    let name: SQL
    fileprivate let rule: Rule
    /// True of every row in which the column is set. It lets a partial index find them.
    fileprivate var condition: SQL = "TRUE"

    /// The row is part of the account, and is deleted with it in every project.
    static func account(_ name: SQL) -> Self { Self(name: name, rule: .account) }

    /// The person sent the row. Unless the project keeps records, it is deleted or else given to `eraser`, and what
    /// that leaves loses their name.
    static func sent(_ name: SQL, eraser: Eraser? = nil) -> Self { Self(name: name, rule: .sent(eraser)) }

    /// The row is the project's own. It stays, and loses their name unless the project keeps records.
    static func named(_ name: SQL, setOnlyIf condition: SQL = "TRUE", first: Eraser? = nil) -> Self {
        Self(name: name, rule: .named(first: first), condition: condition)
    }
}

extension Connection {
    /// All but their reports, which are erased first and in batches.
    func eraseContributions(_ erasure: PersonErasure) throws {
        for table in Table.all.reversed() {
            for column in table.account {
                guard case .sent(let eraser) = column.rule else { continue }
                let rows = erasure.rows(of: table, by: column)
                if let eraser {
                    try eraser(self, rows, erasure)
                } else {
                    try run("DELETE FROM \(table.name) WHERE \(rows)")
                }
            }
        }
    }

    func deleteRows(ofAccount id: User.ID) throws {
        for table in Table.all.reversed() {
            for column in table.account {
                if case .account = column.rule { try run("DELETE FROM \(table.name) WHERE \(column.name) = \(id)") }
            }
        }
    }

    /// Makes the rows that still name the person in these projects name `standIn`, who may have the same id.
    func takeNameOff(_ erasure: PersonErasure, giving standIn: Person) throws {
        for table in Table.all.reversed() {
            for column in table.account {
                let rows = erasure.rows(of: table, by: column)
                switch column.rule {
                case .account: continue
                case .named(let first): try first?(self, rows, erasure)
                case .sent: break
                }
                guard standIn.id != erasure.person.id else { continue }
                try run("UPDATE \(table.name) SET \(column.name) = \(standIn.id) WHERE \(rows)")
            }
        }
        try replaceInDeliveries(erasure.person, with: standIn, inProjects: erasure.projects)
    }
}
