import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addCleanUpAPI(_ services: Services) {
        let rounds = services.rounds
        add(API.merge) { context, merger in
            try await services.merging.merge(merger, into: context.path(.report), in: context.slug, as: context.caller)
        }

        add(API.rounds) { context in try await rounds.rounds(in: context.slug, context.page, as: context.caller) }
        add(API.round) { context in try await rounds.round(context.path(.round), in: context.slug, as: context.caller) }
        addRaw(API.roundFile) { context in
            let round = try await rounds.round(context.path(.round), in: context.slug, as: context.caller)
            return Response(
                Download(.text(round.gpx), mediaType: PathFile.gpx.mediaType, name: round.name, extension: "gpx"))
        }
        addCreating(API.createRound) { context in
            try await rounds.create(context.json(), in: context.slug, as: context.caller)
        }
    }
}
