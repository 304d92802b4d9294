import Database
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct CatalogueTests {
    @Test func everyTableHasAnEntry() throws {
        let tables = try schema("SELECT name AS table_name, '' AS column_name FROM sqlite_schema WHERE type = 'table'")
            .map(\.0)
        // The trigram tables are only an index of `report_texts`.
        #expect(
            tables.filter { !$0.hasPrefix("report_grams") && $0 != "sqlite_sequence" }.sorted()
                == Table.all.map(\.name.text).sorted())
    }

    @Test func everyColumnThatNamesAUserHasARule() throws {
        let columns = try schema(
            """
            SELECT tables.name AS table_name, "from" AS column_name
            FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name)
            WHERE type = 'table' AND "table" = 'users'
            UNION SELECT tables.name, columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
            WHERE tables.type = 'table' AND columns.name IN ('user_id', 'author_id', 'actor_id', 'member_id')
            """)
        let known = Table.all.flatMap { table in table.account.map { "\(table.name.text).\($0.name.text)" } }
        #expect(columns.map { "\($0).\($1)" }.sorted() == Set(known).sorted())
    }

    @Test func anArchiveCanFollowEveryReference() throws {
        for (table, _, _) in Table.archived {
            let references = try schema(
                #"SELECT "table" AS table_name, "from" AS column_name FROM pragma_foreign_key_list(\#(table.name.text))"#
            )
            for (parent, column) in references where parent != "users" {
                let known = Table.archived.first { $0.table.name.text == parent }?.references ?? []
                #expect((known + ["sha256", "photo_id", "device_id"]).contains(column), "\(table.name.text).\(column)")
            }
        }
    }

    /// Runs a query that selects `table_name` and `column_name` against an empty, fully migrated database.
    private func schema(_ query: SQL) throws -> [(String, String)] {
        try PortableDatabase.with(path: ":memory:", migrations: Migration.all) { db in
            try db.rows(query) { try ($0["table_name", as: String.self], $0["column_name", as: String.self]) }
        }
    }
}
