import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addGalleryAPI(_ galleries: Galleries) {
        add(API.galleries) { context in
            try await galleries.galleries(
                in: context.slug, of: context.query(.siteJob), context.page, as: context.caller)
        }
        addCreating(API.createGallery) { context in
            try await galleries.create(context.json(), in: context.slug, as: context.caller)
        }
        add(API.editGallery) { context, edit in
            try await galleries.edit(context.path(.gallery), in: context.slug, edit, as: context.caller)
        }
        add(API.revokeGallery) { context in
            try await galleries.revoke(context.path(.gallery), in: context.slug, as: context.caller)
        }
    }
}
