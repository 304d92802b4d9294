import HTTPServer
import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addPeopleAPI(_ services: Services) {
        let (profiles, portraits) = (services.profiles, services.portraits)

        add(API.profile) { context in
            try await profiles.profile(of: context.path(.user), in: context.slug, as: context.caller).profile
        }
        addRaw(API.portrait) { context in
            try await portraits.response(
                for: profiles.profile(of: context.path(.user), in: context.slug, as: context.caller))
        }
        add(API.ownProfile) { context in try await profiles.own(as: context.caller).profile }
        add(API.editProfile) { context, edit in try await profiles.edit(edit, as: context.caller) }
        addRaw(API.ownPortrait) { context in try await portraits.response(for: profiles.own(as: context.caller)) }
        add(API.setPortrait) { context, file in try await portraits.set(from: file, as: context.caller) }
        add(API.removePortrait) { context in try await portraits.remove(as: context.caller) }

        addExport(API.ownData) { context in try await services.personalData.download(as: context.caller) }
        addExport(API.userData) { context in
            try await services.personalData.download(ofUser: context.path(.user), as: context.caller)
        }

        let erasure = services.accountErasure
        add(API.previewAccountDeletion) { context in try await erasure.keptRecords(as: context.caller) }
        add(API.deleteAccount) { context, request in try await erasure.deleteOwn(request, as: context.caller) }
        add(API.eraseUser) { context, request in
            try await erasure.erase(user: context.path(.user), request, as: context.caller)
        }
        add(API.eraseContributions) { context in
            try await services.contributionErasure.erase(
                sentBy: context.path(.user), to: context.slug, as: context.caller)
        }
    }
}

extension Portraits {
    fileprivate func response(for stored: Profiles.Stored) async throws -> Response {
        Response(
            headers: ["Content-Type": "image/jpeg", "Cache-Control": "private, max-age=60"],
            body: .file(try await open(of: stored)))
    }
}
