import CommandLineSupport
import SystemSupport
import TrigpointKit

extension Command {
    static let `import` = Command(
        "import",
        "Sends the reports in a CSV, .xlsx or GeoJSON file, or in an outbox that the field app has saved. "
            + "Running it again adds what is missing, and updates what has changed. A project's archive becomes a new project.",
        operands: .one("FILE"),
        options: [.project] + Option.tableImportOptions + [.from, .missingField, .patience, .json, .server, .token],
        example: "trigpoint import reports.csv --project demo --dry-run --map when=created_at"
    ) { invocation in
        let (path, options, fields) = (invocation.operand, try invocation.sendOptions(), try invocation.fields())
        let file = try await onDiskThread {
            // Opening a pipe would wait for ever.
            guard try !FileSystem.exists(path) || FileKind(path) == .file else {
                throw Failure("\(path) is not an ordinary file")
            }
            return try OutboxFile(File(reading: path))
        }
        guard let file else {
            try invocation.refuse([.from, .missingField], "is only for a saved outbox")
            guard invocation.operandIsArchive else { return try await TableImport(invocation).run() }
            try invocation.refuse(Option.tableImportOptions, "is only for tables and GeoJSON")
            return try await invocation.importArchive()
        }
        try invocation.refuse(Option.tableImportOptions, "is only for tables and GeoJSON")

        let client = try invocation.client()
        let target = try await UploadTarget(slug: invocation[.project] ?? "", client: client, retrying: options)
        var log = ImportLog(printsJSON: invocation.isSet(.json))
        try await OutboxImport(file: file, target: target, fields: fields, client: client, options: options)
            .run(from: invocation[.from], log: &log)
        try log.finish()
    }
}

extension Invocation {
    fileprivate func refuse(_ options: [Option], _ reason: String) throws {
        if let option = options.first(where: isSet) { throw usageError("--\(option.name) \(reason)") }
    }
}

extension Option {
    fileprivate static let from = Option(
        "from", value: "SLUG", "Whose reports to take from an outbox with several projects. The default is --project.")
    fileprivate static let missingField = Option(
        field.name, value: "KEY=VALUE", "A form value for an outbox's reports that lack it.", .repeated)
}
