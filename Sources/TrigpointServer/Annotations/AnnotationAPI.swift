import TrigpointAPI

extension Routes {
    mutating func addAnnotationAPI(_ annotator: Annotator) {
        add(API.annotations) { call in
            try await annotator.annotations(of: call.path(.photo), in: call.slug, as: call.caller)
        }
        add(API.editAnnotations) { call, edit in
            try await annotator.edit(call.path(.photo), in: call.slug, edit, as: call.caller)
        }
    }
}
