import Foundation
import TrigpointAPI

extension Routes {
    mutating func addCleanUpAPI(_ features: Features) {
        let rounds = features.rounds
        add(API.merge) { call, merger in
            try await features.merging.merge(merger, into: call.path(.report), in: call.slug, as: call.caller)
        }

        add(API.rounds) { call in try await rounds.rounds(in: call.slug, call.page, as: call.caller) }
        add(API.round) { call in try await rounds.round(call.path(.round), in: call.slug, as: call.caller) }
        addRaw(API.roundFile) { call in
            let round = try await rounds.round(call.path(.round), in: call.slug, as: call.caller)
            return .download(
                .data(Data(round.gpx.utf8)), mediaType: PathFile.gpx.mediaType, name: round.name, extension: "gpx")
        }
        addCreating(API.createRound) { call in try await rounds.create(call.json(), in: call.slug, as: call.caller) }
    }
}
