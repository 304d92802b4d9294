import TrigpointAPI

extension Routes {
    mutating func addAreaAPI(_ areas: Areas) {
        add(API.areas) { call in
            try await areas.areas(
                in: call.slug, touching: call.query(.bbox), search: call.query(.areaSearch), call.page, as: call.caller)
        }
        add(API.area) { call in try await areas.area(call.path(.area), in: call.slug, as: call.caller) }
        addCreating(API.putArea) { call in
            try await areas.add(call.json(), id: call.path(.area), to: call.slug, as: call.caller)
        }
        add(API.importAreas) { call, file in
            try await areas.importAreas(
                from: file, nameProperty: call.query(.nameProperty), to: call.slug, as: call.caller)
        }
        add(API.editArea) { call, edit in try await areas.edit(call.path(.area), in: call.slug, edit, as: call.caller) }
        add(API.deleteArea) { call in try await areas.delete(call.path(.area), in: call.slug, as: call.caller) }
    }
}
