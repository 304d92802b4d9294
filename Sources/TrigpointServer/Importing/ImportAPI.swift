import TrigpointAPI

extension Routes {
    mutating func addImportAPI(_ imports: Imports) {
        add(API.createImport) { call, file in try await imports.create(from: file, in: call.slug, as: call.caller) }
        add(API.runImport) { call, options in
            try await imports.run(call.path(.reportImport), options, in: call.slug, as: call.caller)
        }
        add(API.reportImport) { call in
            try await imports.status(of: call.path(.reportImport), in: call.slug, as: call.caller)
        }
        add(API.awaitedPhotos) { call in
            try await imports.awaitedPhotos(of: call.path(.reportImport), in: call.slug, call.page, as: call.caller)
        }
        add(API.addAwaitedPhoto) { call, file in
            guard let name = try call.query(.photoName) else { throw Problem.invalid("name", .required) }
            return try await imports.add(
                photo: file, named: name, to: call.path(.reportImport), in: call.slug, as: call.caller)
        }
    }
}
