import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addRecognitionAPI(_ search: PictureSearch, _ recognitions: Recognitions) {
        add(API.pictureSearch) { context in
            try await search.matches(
                for: PictureSearch.Subject(query: context.request.query), in: context.slug, matching: context.filter,
                limit: context.query(.limit) ?? 60, as: context.caller)
        }
        add(API.recognition) { context in
            try await recognitions.recognised(in: context.path(.report), in: context.slug, as: context.caller)
        }
    }
}
