import Database
import TrigpointAPI

/// Whose contributions are to be erased, and where.
struct PersonErasure: Sendable {
    let person: Person
    /// The projects' keys, as a list or subquery in parentheses for `IN`.
    let projects: SQL
    /// Whether answers to tasks are erased too. Only an owner or an admin can ask for that.
    let includesTaskAnswers: Bool
    let now: Timestamp

    func rows(of table: Table, by column: PersonColumn) -> SQL {
        "\(column.name) = \(person.id) AND \(column.condition) AND \(table.projectOfRow) IN \(projects)"
    }
}

/// A column that refers to a user, and what deleting that account does to its rows.
package struct PersonColumn: Sendable {
    typealias Eraser = @Sendable (Connection, _ rows: SQL, PersonErasure) throws -> Void

    enum Rule: Sendable {
        case account
        case derived
        case sent(where: @Sendable (PersonErasure) -> SQL, Eraser?)
        case named(first: Eraser?)
    }

    package let name: SQL
    let rule: Rule
    /// A condition that holds wherever the column is not null. It lets the query use a partial index.
    var condition: SQL = "TRUE"
    /// Whether its rows can lose the person's name only after their reports have been erased.
    var awaitsReports = false

    /// The row is part of the account, and is deleted with it in every project.
    static func account(_ name: SQL) -> Self { Self(name: name, rule: .account) }

    /// Triggers keep the row in step with the person's reports, so it goes when they go or lose the person's name.
    static func derived(_ name: SQL) -> Self { Self(name: name, rule: .derived) }

    /// The person sent the row. Unless the project keeps records, the row is deleted, or passed to `eraser` if there is
    /// one. Rows that `eraser` keeps lose the person's name.
    ///
    /// - Parameter isUnerased: Selects the rows that have something to erase. No row may meet it afterwards.
    static func sent(
        _ name: SQL, where isUnerased: @escaping @Sendable (PersonErasure) -> SQL = { _ in "TRUE" },
        eraser: Eraser? = nil
    ) -> Self { Self(name: name, rule: .sent(where: isUnerased, eraser)) }

    /// The row belongs to the project and stays. It loses the person's name unless the project keeps records.
    static func named(_ name: SQL, setOnlyIf condition: SQL = "TRUE", afterReports: Bool = false, first: Eraser? = nil)
        -> Self
    {
        Self(name: name, rule: .named(first: first), condition: condition, awaitsReports: afterReports)
    }
}
