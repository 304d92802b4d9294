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

    func rows(of table: Table, by column: PersonColumn) -> SQL {
        "\(column.name) = \(person.id) AND \(column.condition) AND \(table.projectOfRow) IN \(projects)"
    }
}

/// A column that names a user, with what deleting that account does to its rows.
package struct PersonColumn: Sendable {
    typealias Eraser = @Sendable (Connection, _ rows: SQL, PersonErasure) throws -> Void

    enum Rule: Sendable {
        case account
        case sent(Eraser?)
        case named(first: Eraser?)
    }

    package let name: SQL
    let rule: Rule
    /// True of every row in which the column is set. It lets a partial index find them.
    var condition: SQL = "TRUE"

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
