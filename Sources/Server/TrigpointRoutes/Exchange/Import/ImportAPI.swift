import TrigpointAPI
import TrigpointCommon
import TrigpointOperations

extension Routes {
    mutating func addImportAPI(_ imports: Imports) {
        add(API.createImport) { context, file in
            try await imports.create(from: file, in: context.slug, as: context.caller)
        }
        add(API.runImport) { context, options in
            try await imports.run(context.path(.reportImport), options, in: context.slug, as: context.caller)
        }
        add(API.reportImport) { context in
            try await imports.status(of: context.path(.reportImport), in: context.slug, as: context.caller)
        }
        add(API.importRuns) { context in try await imports.runs(in: context.slug, context.page, as: context.caller) }
        add(API.importRun) { context in
            try await imports.run(context.path(.importRun), in: context.slug, as: context.caller)
        }
        add(API.undoImport) { context in
            try await imports.undo(context.path(.importRun), in: context.slug, as: context.caller)
        }
        add(API.awaitedPhotos) { context in
            try await imports.awaitedPhotos(
                of: context.path(.reportImport), in: context.slug, context.page, as: context.caller)
        }
        add(API.addAwaitedPhoto) { context, file in
            guard let name = try context.query(.photoName) else { throw Problem.invalid("name", .required) }
            return try await imports.add(
                photo: file, named: name, to: context.path(.reportImport), in: context.slug, as: context.caller)
        }
    }
}
