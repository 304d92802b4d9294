import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServices

extension Routes {
    mutating func addContestAPI(_ services: Services, _ operations: Operations) {
        add(API.entrant) { context in try await services.entrants.own(in: context.slug, as: context.caller) }
        add(API.setEntrant) { context, entrant in
            try await services.entrants.setOwn(entrant, in: context.slug, as: context.caller)
        }
        add(API.juryEntries) { context in
            try await services.jury.entries(
                context.query(.juryList) ?? .unscored, in: context.slug, context.page, as: context.caller)
        }
        add(API.score) { context, score in
            try await services.jury.give(score, to: context.path(.report), in: context.slug, as: context.caller)
        }
        add(API.result) { context in try await services.results.result(of: context.slug, as: context.caller) }
        add(API.previewResult) { context, draft in
            try await services.results.preview(draft, in: context.slug, as: context.caller)
        }
        add(API.publishResult) { context, draft in
            try await services.results.publish(draft, in: context.slug, as: context.caller)
        }
        addExport(API.exportContest) { context in
            try await operations.exports.contestTable(
                context.query(.contestTable), TableFormat(context), in: context.slug, as: context.caller)
        }
        addExport(API.pressCopy) { context in
            try await services.pressCopies.download(context.path(.photo), in: context.slug, as: context.caller)
        }
    }
}
