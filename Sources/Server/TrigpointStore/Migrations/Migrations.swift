import Database

extension Migration {
    /// The history of the store's format. Never edit an entry: add the next one.
    ///
    /// Times are milliseconds since 1970. An `id` is a UUID that the outside sees; a `key` stays inside this store.
    /// The PostgreSQL text of entries 1 to 12 changes no rows, because no store there is older than format 12.
    /// Where an entry changes the projects of one preset, it knows them by their statuses.
    package static let all: [Migration] = [
        .first, .forms, .voiceNotes, .search, .reviews, .mail, .webhooks, .inspections, .community, .litter, .passes,
        .upkeep, .safeDefaults, .reportKinds,
    ]
}

extension Schema {
    package static let store = Schema(migrations: Migration.all, substringIndexes: [.reports])
}

extension SubstringIndex {
    package static let reports = SubstringIndex(texts: "report_texts", grams: "report_grams")
}
