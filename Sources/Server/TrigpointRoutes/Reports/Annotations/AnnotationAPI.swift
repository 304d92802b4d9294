import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addAnnotationAPI(_ annotator: Annotator) {
        add(API.annotations) { context in
            try await annotator.annotations(of: context.path(.photo), in: context.slug, as: context.caller)
        }
        add(API.editAnnotations) { context, edit in
            try await annotator.edit(context.path(.photo), in: context.slug, edit, as: context.caller)
        }
    }
}
