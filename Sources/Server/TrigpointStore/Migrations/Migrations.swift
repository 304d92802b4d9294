import Database

extension Migration {
    /// Every migration of the store, in order. Never edit one: add a new one.
    ///
    /// Times are milliseconds since 1970. An `id` is a public UUID; a `key` is internal to this store.
    /// The PostgreSQL text of migrations 1 to 12 changes no rows, because no store there is older than format 12.
    /// A migration that changes the projects of one preset recognises them by their statuses.
    package static let all: [Migration] = [
        .first, .forms, .voiceNotes, .search, .reviews, .mail, .webhooks, .inspections, .community, .litter,
        .integrationKeys,
        .maintenance, .safeDefaults, .reportKinds, .importRuns, .longWrites, .reportChanges, .authorVotes, .jobs,
        .agency, .council, .recognition, .mapLayers, .attachments, .languages,
    ]
}

extension Schema {
    package static let store = Schema(migrations: Migration.all, substringIndexes: [.reports])
}

extension SubstringIndex {
    package static let reports = SubstringIndex(texts: "report_texts", grams: "report_grams")
}
