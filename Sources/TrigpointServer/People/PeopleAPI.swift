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
        add(API.deleteAccount) { call, request in try await features.departure.deleteAccount(request, as: call.caller) }
    }
}
