import TrigpointAPI
import TrigpointOperations

extension Routes {
    mutating func addArchiveAPI(_ archives: Archives) {
        add(API.importArchive) { context, file in
            try await archives.restore(from: file, slug: context.query(.newSlug), as: context.caller)
        }
    }

}
