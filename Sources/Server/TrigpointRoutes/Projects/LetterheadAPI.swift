import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addLetterheadAPI(_ letterheads: Letterheads) {
        add(API.letterhead) { context in try await letterheads.letterhead(of: context.slug, as: context.caller) }
        add(API.editLetterhead) { context, edit in
            try await letterheads.edit(edit, of: context.slug, as: context.caller)
        }
        addRaw(API.logo) { context in .jpeg(try await letterheads.logo(of: context.slug, as: context.caller)) }
        add(API.setLogo) { context, file in
            try await letterheads.setLogo(from: file, of: context.slug, as: context.caller)
        }
        add(API.removeLogo) { context in try await letterheads.removeLogo(of: context.slug, as: context.caller) }
    }
}
