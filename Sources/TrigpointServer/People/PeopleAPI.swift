import TrigpointAPI

extension Routes {
    mutating func addPeopleAPI(_ features: Features) {
        let (profiles, portraits) = (features.profiles, features.portraits)

        add(API.profile) { call in
            try await profiles.profile(of: call.path(.user), in: call.slug, as: call.caller).profile
        }
        addRaw(API.portrait) { call in
            try await portraits.response(for: profiles.profile(of: call.path(.user), in: call.slug, as: call.caller))
        }
        add(API.ownProfile) { call in try await profiles.own(as: call.caller).profile }
        add(API.editProfile) { call, edit in try await profiles.edit(edit, as: call.caller) }
        addRaw(API.ownPortrait) { call in try await portraits.response(for: profiles.own(as: call.caller)) }
        add(API.setPortrait) { call, file in try await portraits.set(from: file, as: call.caller) }
        add(API.removePortrait) { call in try await portraits.remove(as: call.caller) }

        addRaw(API.ownData) { call in try await features.personalData.download(as: call.caller) }
        addRaw(API.userData) { call in
            try await features.personalData.download(ofUser: call.path(.user), as: call.caller)
        }

        let erasure = features.accountErasure
        add(API.previewAccountDeletion) { call in try await erasure.keptRecords(as: call.caller) }
        add(API.deleteAccount) { call, request in try await erasure.deleteOwn(request, as: call.caller) }
        add(API.eraseUser) { call, request in try await erasure.erase(user: call.path(.user), request, as: call.caller)
        }
        add(API.eraseContributions) { call in
            try await features.contributionErasure.erase(sentBy: call.path(.user), to: call.slug, as: call.caller)
        }
    }
}
