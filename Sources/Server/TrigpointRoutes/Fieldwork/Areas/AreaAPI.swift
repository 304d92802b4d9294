import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addAreaAPI(_ areas: Areas) {
        add(API.areas) { context in
            try await areas.areas(
                in: context.slug, touching: context.query(.bbox), search: context.query(.areaSearch), context.page,
                as: context.caller)
        }
        add(API.area) { context in try await areas.area(context.path(.area), in: context.slug, as: context.caller) }
        addCreating(API.putArea) { context in
            try await areas.add(context.json(), id: context.path(.area), to: context.slug, as: context.caller)
        }
        add(API.importAreas) { context, file in
            try await areas.importAreas(
                from: file, options: FileOptions(context.request.query), to: context.slug, as: context.caller)
        }
        add(API.editArea) { context, edit in
            try await areas.edit(context.path(.area), in: context.slug, edit, as: context.caller)
        }
        add(API.deleteArea) { context in
            try await areas.delete(context.path(.area), in: context.slug, as: context.caller)
        }
    }
}
